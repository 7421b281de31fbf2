#!/bin/bash
# Installs the Bluesky PDS, snac, WordPress and, given micromamba, MinIO in the folder given, unless they are already there.
# Needs Debian 12 or later; only missing Debian packages are installed outside that folder.
set -euo pipefail
cache=${1:?usage: install.sh FOLDER}

debian_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get -qq update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -o DPkg::Lock::Timeout=600 install --no-install-recommends "${missing[@]}"
}

install_pds() {
  npm install --prefix . --ignore-scripts --no-audit --no-fund --loglevel=error @atproto/pds@0.5.35 @did-plc/server@0.0.1
  # The one native module is compiled here, against this Node's own headers, so that nothing else is downloaded.
  CFLAGS=-O0 CXXFLAGS=-O0 npm_config_nodedir=$(node -p 'path.resolve(process.execPath, "../..")') \
    npm_config_build_from_source=true npm rebuild better-sqlite3
}

install_snac() {
  # Debian 12's snac is too old, so a backport is built from source, through apt state kept in this folder.
  local mirror apt=(apt-get -qq -o Dir::Etc::SourceParts=- -o "Dir::Etc::SourceList=$PWD/backports.list"
    -o "Dir::State::Lists=$PWD/apt" -o "Dir::Cache=$PWD/apt" -o "APT::Sandbox::User=$(id -un)")
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  mkdir -p apt/partial
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie-backports main" >backports.list
  "${apt[@]}" update
  "${apt[@]}" source snac2
  make --silent --directory snac2-*/ CFLAGS=-O0
  mv snac2-*/snac .
  rm -r apt
}

install_wordpress() {
  # Unpacked and not installed: the package would bring a web server and start it.
  apt-get -qq -o "APT::Sandbox::User=$(id -un)" download wordpress
  dpkg-deb --extract wordpress_*.deb .
}

install_minio() {
  micromamba create --quiet --yes --prefix "$PWD/env" --channel conda-forge minio-server
}

debian_packages build-essential curl dpkg-dev python3 libcurl4-openssl-dev libssl-dev \
  php-cli php-mysql php-xml mariadb-server-core mariadb-client-core

servers=(snac wordpress pds)
if command -v micromamba >/dev/null; then servers+=(minio); fi
for server in "${servers[@]}"; do
  folder=$cache/$server installed=installed
  # Its native module loads only in the Node.js for which it was compiled.
  [[ $server != pds ]] || installed+=-$(node -p process.versions.modules)
  [[ -e $folder/$installed ]] && continue
  echo "Installing $server in $folder"
  rm -rf "$folder"
  mkdir -p "$folder"
  (cd "$folder"; "install_$server"; touch "$installed")
done
