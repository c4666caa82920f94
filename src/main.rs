//! The `hexreeve` command.

fn main() -> std::process::ExitCode {
    hexreeve::run()
}
