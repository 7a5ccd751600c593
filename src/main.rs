fn main() -> std::process::ExitCode {
    fragmime::cli::main()
}
