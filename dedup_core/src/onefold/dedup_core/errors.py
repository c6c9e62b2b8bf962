"""The one family of exceptions. Each message gives the bad value and the remedy."""


class OnefoldError(Exception):
    """Anything that Onefold refuses or cannot do."""


class SettingError(OnefoldError):
    """A setting is unknown, out of range, or in conflict with the store's."""


class InputError(OnefoldError):
    """A file, document or query cannot be used as it is."""


class NotFoundError(InputError):
    """No stored document or cluster has this id or URL."""


class StoreError(OnefoldError):
    """The store refused a request; trying again will not help."""


class NoStoreError(StoreError):
    """The store does not exist yet."""


class StoreUnavailableError(StoreError):
    """The store is unreachable, busy or full; the same request may work later."""
