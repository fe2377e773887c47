"""The one error that the Webex adapter raises."""


class WebexError(Exception):
    """A call to Webex failed. `temporary` says whether the same call may work later."""

    def __init__(
        self,
        message: str,
        status: int | None = None,
        *,
        tracking_id: str | None = None,
        temporary: bool = False,
        retry_after: float | None = None,
        detail: str = "",
        may_have_acted: bool = False,
    ) -> None:
        super().__init__(message)
        self.status = status
        self.tracking_id = tracking_id
        self.temporary = temporary
        self.retry_after = retry_after
        # Webex's own words. It answers 400 for many reasons, and only these tell them apart.
        self.detail = detail
        # Webex has no idempotency key, so repeating such a call can post a message twice.
        self.may_have_acted = may_have_acted
