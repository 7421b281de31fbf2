#!/usr/bin/env bash
# Installs the .deb, and `semel` from this repository's last commit, as a user would. Then `nobody` runs the window
# tests on them, outside the checkout. Usage, as root: tests/installed.sh DEB
set -euo pipefail

deb=${1:?give the .deb}
root=$(cd "$(dirname "$0")/.." && pwd)
home=$(mktemp -d /tmp/semel-installed.XXXXXX)
trap 'rm -rf "$home"; dpkg --purge semel' EXIT

apt-get install --quiet --yes --no-install-recommends "$deb"
cargo install --locked --git "file://$root" semel --root "$home"
mkdir "$home/tests"
cp -R "$root/tests/window" "$home/tests"
cp "$(PATH=$SEMEL_TOOLS/bin:$PATH command -v tauri-driver)" "$(node -p process.execPath)" "$home/bin"
chown -R nobody "$home"

cd "$home"
as_user() {
  runuser -u nobody -- env -i HOME="$home" PATH="$home/bin:/usr/local/bin:/usr/bin:/bin" \
    SEMEL_BIN="$home/bin/semel" SEMEL_DESKTOP_BIN=/usr/bin/semel-desktop "$@"
}
for test in window team; do
  as_user tests/window/with-desktop.sh node --test "tests/window/$test.test.mts"
done

# The team's test has the app's own copy of the interface, so the server's is checked here.
as_user timeout 5 semel serve --listen 127.0.0.1:0 >served 2>/dev/null &
sleep 3
curl --silent --fail "$(cut -d' ' -f3 served)" | grep -q /assets/index-
wait
echo "The installed programs work."
