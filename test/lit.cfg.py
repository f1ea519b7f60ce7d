import os
import sys

import lit.formats

config = globals()["config"]
build = globals()["lit_config"].params["build"]

config.name = "launchlint"
config.test_format = lit.formats.ShTest()
config.suffixes = [".cu"]
config.excludes = ["Inputs", "device", "fuzz", "system"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(build, "test", "lit")
config.environment["LAUNCHLINT_BUILD"] = build
config.environment["LAUNCHLINT_TEST_ALL"] = os.environ.get("LAUNCHLINT_TEST_ALL", "")
config.substitutions.append(("%parses", f'"{sys.executable}" "{config.test_source_root}/parse_case.py"'))
config.substitutions.append(("%check", f'"{sys.executable}" "{config.test_source_root}/check_case.py"'))
