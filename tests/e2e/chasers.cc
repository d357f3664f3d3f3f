#include "tests/e2e/chasers.h"

namespace botarena::test {

std::string ChaserSource(const std::string& preamble) {
  return preamble + "\n" + Slurp(SourcePath("tests/bots/meanmax_chaser.c"));
}

std::string UploadChaser(Client& client, const std::string& name,
                         const std::string& preamble) {
  client.set_token(Must(client.Register()).token());
  v1::UploadRequest request;
  request.set_ladder("meanmax");
  request.set_bot(name);
  request.set_file_name("chaser.c");
  request.set_protocol("codingame");
  request.set_content(ChaserSource(preamble));
  return Must(client.Upload(request)).id();
}

Client ConnectTo(const std::string& address) {
  return Must(Client::Connect(Must(Endpoint::Parse(address))));
}

std::vector<v1::Match> AllMatches(const Client& client) {
  v1::ListMatchesRequest request;
  request.set_limit(1000);
  const v1::MatchList list = Must(client.ListMatches(request));
  return {list.matches().begin(), list.matches().end()};
}

std::unique_ptr<Spawned> StartWorker(const std::string& name,
                                     const std::string& address,
                                     const std::string& token_file,
                                     std::vector<std::string> flags) {
  flags.insert(flags.begin(),
               {ProgramPath("arena-server"), "worker", "--server", address,
                "--workers", "1", "--name", name, "--token-file", token_file});
  auto worker = std::make_unique<Spawned>(Invocation{flags});
  worker->AwaitErr("working for ");
  return worker;
}

}  // namespace botarena::test
