//! Builds the interface for a release, which embeds it. A debug build reads `ui/dist` from disk instead.

use std::env;
use std::path::Path;
use std::process::Command;

fn npm(ui: &Path, arguments: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(program).args(arguments).current_dir(ui).status();
    assert!(
        status.as_ref().is_ok_and(|status| status.success()),
        "`npm {}` failed in {} ({status:?}); the interface needs Node.js 26 or later",
        arguments.join(" "),
        ui.display()
    );
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let ui = Path::new("../../../ui");
    if env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none() {
        for input in ["src", "index.html", "package-lock.json", "vite.config.ts"] {
            println!("cargo::rerun-if-changed={}", ui.join(input).display());
        }
        if !ui.join("node_modules").exists() {
            npm(ui, &["ci"]);
        }
        npm(ui, &["run", "build"]);
    }
}
