//! The Surefoot game and its tools.

fn main() -> std::process::ExitCode {
    surefoot::cli::main()
}
