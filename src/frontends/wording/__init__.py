"""The sentences that the frontends share."""
