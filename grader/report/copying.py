"""The copy button's handler: the only script that a feedback page's policy lets run."""

import hashlib
from base64 import b64encode

# `navigator.clipboard` is absent over plain HTTP, as on many JupyterHubs.
script = (
    "const fold = this.closest('dl').querySelector('.paste'), wasOpen = fold.open;"
    "fold.open = true;"
    "getSelection().selectAllChildren(fold.querySelector('pre'));"
    "if (document.execCommand('copy')) {"
    "fold.open = wasOpen; this.textContent = this.dataset.done; }"
)
_DIGEST = b64encode(hashlib.sha256(script.encode()).digest()).decode()
policy = f"'unsafe-hashes' 'sha256-{_DIGEST}'"
