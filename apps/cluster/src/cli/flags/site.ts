import { type Command, Option } from "commander";

/** Adds the flags of `SiteOptions`. */
export const addSiteFlags = (command: Command): Command =>
  command
    .option("--host <address>", "the address to bind, such as 0.0.0.0 for other machines (default: 127.0.0.1)")
    .option("--hostname <name...>", "other names that it is reached by; the first goes in its address")
    .option("--tls-cert <file>", "serve TLS with this certificate, in PEM")
    .option("--tls-key <file>", "that certificate's key")
    .addOption(
      new Option("--no-tls", "let other machines connect without TLS, which shows tokens to the network").conflicts([
        "tlsCert",
        "tlsKey",
      ]),
    );
