"""Lets Schemathesis send JSON Lines, which openapi.yaml types as a string."""

import schemathesis

schemathesis.serializer.alias("application/x-ndjson", "text/plain")
