// `arena login` and `token`.
#include <termios.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <iostream>

#include "absl/strings/ascii.h"
#include "client/commands/command.h"
#include "client/support/output.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cpp/logins.h"

namespace botarena::client {
namespace {

// Reads a line from the terminal without showing it. Ctrl-C only ends the line,
// so that the echo is back before the signal ends the process.
std::string AskInSecret(const char* prompt, const termios& usual) {
  const cc_t interrupt = usual.c_cc[VINTR];
  termios secret = usual;
  secret.c_lflag = (usual.c_lflag | ICANON) & ~(ECHO | ISIG);
  secret.c_cc[VEOL] = interrupt;
  tcsetattr(STDIN_FILENO, TCSANOW, &secret);
  std::cerr << prompt;
  std::array<char, 4096> typed;
  const ssize_t count = read(STDIN_FILENO, typed.data(), typed.size());
  tcsetattr(STDIN_FILENO, TCSANOW, &usual);
  std::cerr << '\n';
  std::string line(typed.data(), count > 0 ? count : 0);
  if (line.ends_with(static_cast<char>(interrupt))) std::raise(SIGINT);
  return line;
}

// An empty answer chooses the `saved` token, if there is one.
absl::StatusOr<std::string> AskForToken(const std::string& saved) {
  std::string line;
  if (termios mode = {}; tcgetattr(STDIN_FILENO, &mode) == 0) {
    line = AskInSecret(
        saved.empty()
            ? "Token from the organiser (hidden): "
            : "Token from the organiser (hidden), or Enter for the saved one: ",
        mode);
  } else if (!std::getline(std::cin, line) && saved.empty()) {
    return absl::UnauthenticatedError(
        "registration is closed, so this needs a token from the organiser: "
        "give it on standard input or in ARENA_TOKEN");
  }
  return CleanToken(absl::StripAsciiWhitespace(line).empty() ? saved : line);
}

class LoginCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena login tls://arena.example.org:7420 --ca ca.pem");
    flags.RequiredText("SERVER", "", address_,
                       "tls://HOST:PORT, plain://HOST:PORT for no TLS, or "
                       "HOST:PORT on this host");
    flags.Text("--ca", "FILE", ca_file_,
               "Trust this certificate, in PEM; implies TLS");
    flags.Text("--token", "TOKEN", token_,
               "An issued token, or - to be asked ($ARENA_TOKEN; else asked "
               "for if registration is closed)");
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const Endpoint endpoint, ChooseEndpoint());
    ARENA_RETURN_IF_ERROR(endpoint.CheckSafeForTokens());
    ARENA_ASSIGN_OR_RETURN(Client client, Client::Connect(endpoint));
    const TokenFile file(endpoint.address, client.info().arena_id());
    if (token_.empty()) token_ = Environment("ARENA_TOKEN");
    if (token_.empty() && client.info().open_registration()) {
      ARENA_RETURN_IF_ERROR(client.SignIn());
    } else {
      ARENA_ASSIGN_OR_RETURN(std::string token,
                             token_.empty() || token_ == "-"
                                 ? AskForToken(file.Read().value_or(""))
                                 : CleanToken(token_));
      client.set_token(std::move(token));
    }
    ARENA_ASSIGN_OR_RETURN(const v1::Account account, client.GetAccount());
    ARENA_RETURN_IF_ERROR(file.Write(client.token()));
    ARENA_RETURN_IF_ERROR(SaveEndpoint(endpoint));
    Print("Logged in to ", endpoint.ToString(), " as ",
          Printable(account.label()), ". It is now the default server.");
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<Endpoint> ChooseEndpoint() const {
    ARENA_ASSIGN_OR_RETURN(Endpoint endpoint, Endpoint::Parse(address_));
    // Without --ca, the certificate saved for this server still applies.
    if (ca_file_.empty())
      return endpoint.tls ? FindEndpoint(address_) : endpoint;
    ARENA_RETURN_IF_ERROR(endpoint.Trust(ca_file_));
    return endpoint;
  }

  std::string address_;
  std::string ca_file_;
  std::string token_;
};

class TokenCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("ARENA_TOKEN=$(arena token) ./my-bot");
    DeclareServer(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(Client client, Connect());
    ARENA_RETURN_IF_ERROR(client.SignIn());
    PrintLine(client.token());
    return absl::OkStatus();
  }
};

}  // namespace

void AddLoginCommands(CommandList& commands) {
  commands.Add<LoginCommand>("login",
                             "Save a token, and make a server the default");
  commands.Add<TokenCommand>("token", "Print your token");
}

}  // namespace botarena::client
