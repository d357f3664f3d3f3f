// A loopback TCP relay that stands for a bad network.
#pragma once

#include <atomic>
#include <list>
#include <string>
#include <thread>

#include "sdk/base/clock.h"

namespace botarena::test {

class Relay {
 public:
  // Each way, data is held for `delay`, give or take up to half. With
  // `bytes_per_second`, it then leaves no faster than that.
  explicit Relay(int server_port, Duration delay = Duration(0),
                 int bytes_per_second = 0);
  ~Relay();

  int port() const { return port_; }
  std::string address() const { return "127.0.0.1:" + std::to_string(port_); }

  // The connections so far lose all data from now on, and neither end is told.
  void GoSilent() { ++epoch_; }
  void LiftSpeedLimit() { bytes_per_second_ = 0; }

 private:
  void Accept(const std::stop_token& stop);
  void Carry(const std::stop_token& stop, int from, int to, int epoch) const;

  const int server_port_;
  const Duration delay_;
  std::atomic<int> bytes_per_second_;
  const int listener_;
  int port_ = 0;
  std::atomic<int> epoch_ = 0;
  std::list<int> sockets_;
  std::list<std::jthread> carriers_;
  std::jthread acceptor_;
};

}  // namespace botarena::test
