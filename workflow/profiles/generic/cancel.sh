#!/bin/sh
exec "$COEVO_PYTHON" -P -m coevo.jobs.cluster cancel "$@"
