#!/bin/bash
# Starts the Bluesky PDS, snac, WordPress and MinIO on free loopback ports, runs the real-server tests, and stops them.
# With arguments, runs that command in place of the test. SEMEL_BIN names a `semel` to test instead of building one.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/semel/real-servers
cd "$here/../.."

mkdir -p "$cache"
flock --close "$cache/lock" "$here/install.sh" "$cache"
if (($# == 0)); then
  [[ -n ${SEMEL_BIN:-} ]] || cargo build --package semel
  set -- cargo test --package semel-tests --test real --test real_migration -- --ignored --nocapture
fi

data=$(mktemp --directory --tmpdir semel-real.XXXXXX)
servers=()

stop() {
  local status=$?
  kill "${servers[@]}" 2>/dev/null || true
  wait
  if ((status == 0)); then rm -rf "$data"; else echo "The servers' logs are in $data" >&2; fi
}
trap stop EXIT

# start NAME COMMAND...: runs a server in the background until this script ends.
start() {
  "${@:2}" >"$data/$1.log" 2>&1 &
  servers+=($!)
}

# await NAME COMMAND...: waits a minute at most for the command to succeed.
await() {
  local deadline=$((SECONDS + 60))
  until "${@:2}" >/dev/null 2>&1; do
    if ((SECONDS > deadline)); then
      echo "$1 did not start:" >&2
      tail "$data/$1.log" >&2
      return 1
    fi
    sleep 0.2
  done
}

answers() { curl --fail --silent --noproxy '*' --max-time 10 "$1"; }

start_pds() {
  export REAL_PDS=http://127.0.0.1:$1
  start pds node "$here/pds.mjs" "$cache/pds" "$data/pds" "$1" "$2"
}

start_snac() {
  local snac=$cache/snac/snac
  export REAL_SNAC=http://127.0.0.1:$1 REAL_SNAC_PASSWORD
  # Its questions: interface, port, public name, path prefix, the admin's e-mail.
  printf '%s\n' 127.0.0.1 "$1" "127.0.0.1:$1" '' '' | "$snac" init "$data/snac" >/dev/null
  sed -i '/"protocol"/s/https/http/' "$data/snac/server.json"
  REAL_SNAC_PASSWORD=$("$snac" adduser "$data/snac" desk | awk '/password is/ { print $NF }')
  start snac "$snac" httpd "$data/snac"
}

start_wordpress() {
  local site=$data/wordpress socket=$data/mariadb.sock
  local options=(--no-defaults "--user=$(id -un)" "--datadir=$data/mariadb" --innodb-log-file-size=8M)
  export REAL_WORDPRESS=http://127.0.0.1:$1 REAL_WORDPRESS_PASSWORD
  mariadb-install-db "${options[@]}" --auth-root-authentication-method=normal --skip-name-resolve >"$data/setup.log" 2>&1
  start mariadb /usr/sbin/mariadbd "${options[@]}" "--socket=$socket" --skip-networking
  await mariadb mariadb --no-defaults "--socket=$socket" --user=root --execute 'CREATE DATABASE wordpress'

  cp --archive "$cache/wordpress/usr/share/wordpress" "$site"
  cp --recursive --remove-destination "$here/wordpress/." "$site"
  REAL_WORDPRESS_PASSWORD=$(php "$site/set-up.php" 2>>"$data/setup.log")
  start wordpress php -S "127.0.0.1:$1" -t "$site"
}

start_minio() {
  export REAL_BUCKET=http://127.0.0.1:$1 REAL_BUCKET_KEY=semel REAL_BUCKET_SECRET=secret-$RANDOM$RANDOM
  # A folder at the top of its data is a bucket.
  mkdir -p "$data/minio/pictures"
  start minio env "MINIO_ROOT_USER=$REAL_BUCKET_KEY" "MINIO_ROOT_PASSWORD=$REAL_BUCKET_SECRET" MINIO_BROWSER=off \
    MINIO_UPDATE=off "$cache/minio/env/bin/minio" server --certs-dir "$data/certs" --address "127.0.0.1:$1" "$data/minio"
  await minio answers "$REAL_BUCKET/minio/health/cluster"
}

# The sockets are open together, so the ports differ.
read -r pds_port directory_port snac_port wordpress_port minio_port < <(python3 -c '
import socket
sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(5)]
print(*(each.getsockname()[1] for each in sockets))')

start_pds "$pds_port" "$directory_port"
start_snac "$snac_port"
start_wordpress "$wordpress_port"
if [[ -e $cache/minio/installed ]]; then start_minio "$minio_port"; fi
await pds answers "$REAL_PDS/xrpc/_health"
await snac answers "$REAL_SNAC/api/v1/instance"
await wordpress answers "$REAL_WORDPRESS/feed/"

"$@"
