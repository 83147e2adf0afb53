"""Why a call failed. Nothing here names a cause without a proof."""
