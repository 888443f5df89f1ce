//! Presets are embedded, so adding one has to rebuild the library.

fn main() {
    println!("cargo::rerun-if-changed=rules");
    println!("cargo::rerun-if-changed=scripts");
}
