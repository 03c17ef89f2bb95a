# The notation of the corrections. The generator rejects a file that breaks one of these rules.
#
# - A file in `v1/` applies to SDK 1.x, one in `v2/` to 2.x, and one in `both/` to either. They apply in the order of
#   their paths, so a file can use what an earlier one adds.
# - Every file lists in `__modules__` the SDK modules that it corrects. Those that a release lacks are skipped.
# - A docstring marks a correction, and gives its reason. Every function and every class member is one. A correction
#   declares only the parts that change.
# - A top-level assignment without a docstring supports the corrections, and is added to a module that needs it. So
#   does a class marked `@type_check_only`.
# - A file that sets `__restores_inferred_types__` only declares what checkers infer from the SDK's source. Its
#   corrections, and those with `@hover`, change no checker's errors, so the table of corrections omits them.
# - A class is declared once in a file. One named `_` stands for every class of the modules, and a member named `_`
#   for every public method or field of its class.
# - A correction of `__init__` is for a pydantic model. Its constructor is first written out from its fields.

from collections.abc import Callable
from typing import Any

# The release being fitted. The only tests of it are `if sdk >= (...)` and `if sdk < (...)`.
sdk: tuple[int, ...]

# Three more tests stay in the stub, for the checkers. Only mypy takes the `else` of `if not _Checker.MYPY:`. ty and
# pyrefly skip `if not _KnowsPydantic.TYPE_CHECKING_WITH_PYREFLY:`. The third is `if sys.platform == "win32":`.

# `Was[old, new]` replaces `old` where the SDK still means that; `...` is a missing annotation. Where the SDK says
# `new`, there is no defect. Where it says anything else, the correction is reported as not recognized.
# On an attribute that only methods assign, `Was[..., new]` declares it.
# On `**keywords`, `Was[old, Never]` replaces them with the correction's keyword-only parameters.
Was: Any

# On a parameter named `_`, `Also[old, new]` lets every parameter that takes `old` take `new` too.
Also: Any

# A model's constructor takes each field by its name or by its alias, if its `model_config` says so.
def by_name_or_alias(function: Any) -> Any: ...

# The correction is for these names too.
def also(*names: str) -> Callable[..., Any]: ...

# The parameters become positional-only.
def positional(function: Any) -> Any: ...

# The function keeps its signature, and gains overloads ahead of it: with the correction's last parameter, by position
# and by keyword, they have the new return type.
def adds_overloads(function: Any) -> Any: ...

# The text is added to the docstring.
def hover(text: str) -> Callable[..., Any]: ...
