import os

import lit.formats

config = globals()["config"]
config.name = "launchlint-unit"
config.test_format = lit.formats.GoogleTest(".", "Tests")
config.test_source_root = config.test_exec_root = os.path.join(globals()["lit_config"].params["build"], "test", "bin")
