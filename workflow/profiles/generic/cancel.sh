#!/bin/sh
exec "$COEVO_PYTHON" "$COEVO_PROFILES/generic/cluster.py" cancel "$@"
