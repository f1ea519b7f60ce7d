"""The launch report and the occupancy sums."""
import html
import json
import os
import re

import pytest

from support import CHECK, NVCC, source

PROGRAM = CHECK + """__global__ void strided(float *p, int n) {
  __shared__ float tile[256];
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) p[i] = tile[threadIdx.x];
}
__global__ void tiny() {}
void big(float *p, int n) { strided<<<(n + 255) / 256, 256, 512>>>(p, n); CHECK(cudaGetLastError()); }
void small() { tiny<<<8, 32>>>(); }
"""
# Runs in the page: sorts, filters, and leaves what it saw in the title.
DRIVER = """<script>
const texts = selector => [...document.querySelectorAll(selector)].map(node => node.textContent);
const kernels = () => texts("article:not([hidden]) .kernel");
const choose = (id, value, event) => {
  document.getElementById(id).value = value;
  document.getElementById(id).dispatchEvent(new Event(event));
};
const seen = {first: kernels(), curves: texts("polyline").length, images: document.images.length, files: texts(".path"),
              source: texts("pre span:not(.soft)"), verdicts: texts(".verdict"), findings: texts("li.warning"),
              limits: texts("#limits td"), fits: document.documentElement.scrollWidth <= 1280};
choose("order", "occupancy", "change");
seen.sorted = kernels();
choose("filter", "GRID-STRIDE", "input");
seen.filtered = kernels();
document.title = JSON.stringify(seen);
</script>"""


def test_report_as_text_and_json(project):
    project.write("a.cu", PROGRAM)
    text = project.lint("report", "--arch=sm_86", status=0).stdout
    for part in ("grid (n + 255) / 256", "6 blocks", "fills the device", "registers not counted", "not always speed"):
        assert part in text
    big, small = project.json("report", "--arch=sm_86,sm_90")["launches"]
    assert big["checked_by"] == "big at a.cu:8" and small["checked_by"] == "nobody"
    (launch,) = big["configurations"]
    assert (launch["static_shared"], launch["dynamic_shared"], launch["grid_stride"]) == (1024, 512, True)
    assert [each["blocks_per_sm"] for each in launch["targets"]] == [6, 8]
    first = small["configurations"][0]["targets"][0]
    assert first["limited_by"] == ["blocks"] and 128 in first["better_block_sizes"]


def test_a_dispatched_size_is_known(project):
    project.write("a.cu", "__global__ void k() {}\nvoid run(int n) {\n  int threads = 1;\n  while (n--) threads += n;\n"
                  "  switch (threads) { case 64: k<<<1, threads>>>(); }\n}\n")
    assert project.json("report")["launches"][0]["configurations"][0]["block"] == [64, 1, 1]


def test_page_sorts_filters_and_keeps_text_as_text(project):
    name = "a_long_folder/" * 15 + "<img src=x></script>.cu"
    project.write(name, PROGRAM)
    page = project.lint("report", "--format=html", status=0).stdout
    file = project.write("../page.html", page.replace("</body>", DRIVER + "</body>")).resolve()
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
             "--disable-component-update", "--disable-sync", f"--user-data-dir={project.scratch}/browser",
             "--window-size=1280,800"]
    dom = project.run("chromium", *flags, *["--no-sandbox"] * (os.geteuid() == 0), "--dump-dom", file.as_uri()).stdout
    seen = json.loads(html.unescape(re.search("<title>(.*?)</title>", dom)[1]))
    assert seen.pop("files") == [f"{name}2 launches, 1 finding"]
    assert seen.pop("source") == PROGRAM.splitlines()[-2:]
    (finding,) = seen.pop("findings")
    assert "[cuda-launch-unchecked-error]" in finding
    assert seen.pop("limits")[:2] == ["big", "n"]
    assert seen == {"first": ["strided", "tiny"], "sorted": ["tiny", "strided"], "filtered": ["strided"], "fits": True,
                    "verdicts": ["sizes: fine", "error: fine", "sizes: fine", "error: fault"],
                    "curves": 2, "images": 0}


@pytest.mark.parametrize("arguments, blocks, share, limit", [
    ("--arch sm_10 --block 16x16 --registers 8", 3, 1, "threads"),
    ("--arch sm_10 --block 8x8", 8, 2 / 3, "blocks"),
    ("--arch sm_10 --block 512", 1, 2 / 3, "threads"),
    ("--arch sm_86 --block 16x12 --registers 64", 5, 0.625, "registers"),
    ("--arch sm_90 --block 128 --shared 100000", 2, 0.125, "shared_memory"),
    ("--arch sm_90 --block 2048", 0, 0, "threads"),
])
def test_occupancy(project, arguments, blocks, share, limit):
    data = project.json("occupancy", *arguments.split())
    assert (data["blocks_per_sm"], data["occupancy"], data["limited_by"]) == (blocks, pytest.approx(share), [limit])


@pytest.mark.skipif(not NVCC, reason="no CUDA toolkit")
@pytest.mark.parametrize("opening, closing", [("static", ""), ("namespace {", "}"), ('extern "C"', ""),
                                              ("template <int N = 1>", "")])
def test_registers_from_a_real_build_log(project, opening, closing):
    body = ("(volatile int *p) { int held[100];\n#pragma unroll\nfor (int i = 0; i < 100; ++i) held[i] = p[i];\n"
            "#pragma unroll\nfor (int i = 0; i < 100; ++i) p[i] = held[99 - i]; }")
    project.write("a.cu", source(1024).replace("k<<<", "hungry<<<").replace(
        "void run", f"{opening} __global__ void hungry{body} {closing}\nvoid run"))

    def build():
        project.write("log", project.run(NVCC, "-arch=sm_90", "-Xptxas", "-v", "-c", "a.cu", status=0).stderr)

    build()
    assert project.found() == [] and project.found("--resources=log") == [("a.cu", 10, "registers")]
    target = project.json("report", "--resources=log")["launches"][0]["configurations"][0]["targets"][0]
    assert target["registers"] > 100 and target["limited_by"] == ["registers"]
    project.lint("--resources=log", "--fix-notes")
    build()
    assert project.found("--resources=log") == []


def test_a_kernel_that_is_not_declared_keeps_its_name(project):
    project.write("a.cu", "void run(int *p) { somelib::scale<int><<<1, 32>>>(p); }\n")
    assert "somelib::scale<int>: grid 1" in project.lint("report").stdout


def test_instances_of_which_the_same_is_said_are_shown_once(project):
    project.write("a.cu", "template <class T> __global__ void k(T *p) { __shared__ T s[8]; s[0] = 0; *p = s[1]; }\n"
                  "template <class T> void go() { k<T><<<1, 32>>>(nullptr); }\n"
                  "void run() { go<int>(); go<double>(); go<float>(); }\n")
    text = project.lint("report", status=0).stdout
    assert "  k, 2 instances: grid 1, block 32, shared bytes 32 static" in text and "instances: <int> <float>\n" in text
    assert "  k<double>: grid 1, block 32, shared bytes 64 static" in text and text.count("occupancy, limited") == 2
    assert len(project.json("report")["launches"][0]["configurations"]) == 3
