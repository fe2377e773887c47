"""The wrappers that most of the Manager's replies share."""

from typing import Any

from starlette.responses import JSONResponse

Json = dict[str, Any]


def rows(data: list[Json], now: float) -> JSONResponse:
    return JSONResponse({"header": {"generatedOn": int(now * 1000)}, "data": data})


def error(status: int, message: str, details: str) -> JSONResponse:
    return JSONResponse({"error": {"message": message, "details": details, "code": f"LAB{status}"}}, status)


def table_color(color: str) -> str:
    """NWPI tables write `BIZ_INTERNET` where feature text and every other API write `biz-internet`."""
    return color.upper().replace("-", "_")
