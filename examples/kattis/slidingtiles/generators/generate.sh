#!/bin/sh
# Writes the secret data, data/secret/01.in, 01.ans, ..., with the loyd on PATH.
set -eu
secret=$(dirname "$0")/../data/secret
mkdir -p "$secret"
exec loyd gen --suite -o "$secret"
