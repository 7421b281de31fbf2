#!/usr/bin/env bash
# Installs what building Semel needs (`build`), or that and what its tests need (`tests`). Silent when all is there.
set -euo pipefail
cd "$(dirname "$0")/.."

stop() { echo "Semel: $*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }
at_least() { printf '%s\n' "$1" "$2" | sort -CV; }

goal=${1:-}
[[ $goal == build || $goal == tests ]] || stop "usage: .ci/set-up.sh build|tests"

rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
has cargo && at_least "$rust" "$(cargo --version | cut -d' ' -f2)" ||
  stop "Rust $rust or later is needed. Install it from https://rustup.rs, or run: rustup update"
has node && has npm && at_least v26 "$(node --version)" ||
  stop "Node.js 26 or later is needed, with npm. Install it from https://nodejs.org"

# Each package is judged by what it provides, so that a copy installed another way counts.
missing=()
has cc && has c++ || missing+=(build-essential)
if [[ $(uname) == Linux ]]; then
  has pkg-config || missing+=(pkg-config)
  pkg-config --exists webkit2gtk-4.1 2>/dev/null || missing+=(libwebkit2gtk-4.1-dev)
  has xdg-open || missing+=(xdg-utils)
fi
if [[ $goal == tests ]]; then
  has initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || missing+=(postgresql)
  has WebKitWebDriver || missing+=(webkit2gtk-driver)
  has xvfb-run || missing+=(xvfb)
  has xauth || missing+=(xauth)
  has dbus-run-session || missing+=(dbus)
  has gnome-keyring-daemon || missing+=(gnome-keyring)
  has secret-tool || missing+=(libsecret-tools)
  for tool in openbox wmctrl xdotool; do has $tool || missing+=($tool); done
  /usr/bin/python3 -c 'import dbus, gi' 2>/dev/null || missing+=(python3-dbus python3-gi)
  if ! has chromium; then
    grep -qs '^ID=ubuntu' /etc/os-release && missing+=(chromium-browser) || missing+=(chromium)
  fi
fi

if ((${#missing[@]} > 0)); then
  has apt-get || stop "only Debian and Ubuntu are set up automatically. Install your system's equivalent of: ${missing[*]}"
  apt=(env DEBIAN_FRONTEND=noninteractive apt-get --quiet --yes --option DPkg::Lock::Timeout=300)
  if ((EUID != 0)); then
    has sudo || stop "sudo is missing. As root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  echo "Semel: installing ${missing[*]}"
  "${apt[@]}" update
  "${apt[@]}" install --no-install-recommends "${missing[@]}"
fi

if [[ $goal == tests ]] && ! PATH=${SEMEL_TOOLS:?is set by the Makefile}/bin:$PATH has tauri-driver; then
  # It only relays requests, so the quicker unoptimised build will do.
  cargo install tauri-driver --version '^2' --locked --debug --root "$SEMEL_TOOLS"
fi
