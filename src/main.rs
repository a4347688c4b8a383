//! The Surefoot game and its tools.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    surefoot::cli::main()
}

#[cfg(target_family = "wasm")]
fn main() {
    surefoot::web::main();
}
