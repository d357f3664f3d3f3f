// The interface of a bot, and adapters for bots written against one game.
#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "absl/status/status.h"
#include "sdk/games/envelope.h"

namespace botarena {

// Plays one seat of one match. Used from one thread at a time.
class Bot {
 public:
  virtual ~Bot() = default;

  // Gets ready to play, or returns a move that resigns.
  virtual std::optional<v1::Move> Begin(const v1::Start& start) = 0;

  // Answers a frame. The caller fills in the seat's id and the frame's number.
  virtual v1::Move Play(const v1::Frame& frame) = 0;

  // False for a program that cannot say when it is ready. Its time to get
  // ready is then added to its first frame.
  virtual bool has_handshake() const { return true; }

  // An error if the bot has resigned through its host's fault, and not its own.
  virtual absl::Status host_fault() const { return absl::OkStatus(); }
};

// Makes a bot for each match. May be called from several threads at once.
using BotFactory = std::function<std::unique_ptr<Bot>()>;

namespace internal {

// The game's Frame that `Play` takes first.
template <typename Answer, typename Class, typename Frame, typename... Rest>
Frame FrameOf(Answer (Class::*)(const Frame&, Rest...));
template <typename Answer, typename Class, typename Frame, typename... Rest>
Frame FrameOf(Answer (Class::*)(const Frame&, Rest...) const);

template <typename GameStart, typename Player>
class TypedBot final : public Bot {
 public:
  using GameFrame = decltype(FrameOf(&Player::Play));
  using Maker = std::function<std::unique_ptr<Player>(const GameStart&,
                                                      const v1::Start&)>;

  explicit TypedBot(Maker make) : make_(std::move(make)) {}

  std::optional<v1::Move> Begin(const v1::Start& start) override {
    const auto* own = Unwrap<GameStart>(start);
    if (own == nullptr) return WrongGame();
    start_ = *own;
    player_ = make_(start_, start);
    return std::nullopt;
  }

  v1::Move Play(const v1::Frame& frame) override {
    const auto* own = Unwrap<GameFrame>(frame);
    if (own == nullptr || player_ == nullptr) return WrongGame();
    if constexpr (requires { player_->Play(*own, frame); }) {
      return Wrapped(player_->Play(*own, frame));
    } else {
      return Wrapped(player_->Play(*own));
    }
  }

 private:
  static v1::Move Wrapped(v1::Move move) { return move; }
  static v1::Move Wrapped(auto move) { return WrapMove(std::move(move)); }
  static v1::Move WrongGame() {
    return Resign("this bot plays only " + GameNameOf<GameStart>());
  }

  Maker make_;
  GameStart start_;
  std::unique_ptr<Player> player_;
};

}  // namespace internal

// Bots made from a class that knows one game. Each match gets its own object:
//
//   class Mine {
//    public:
//     explicit Mine(const frogger::Start& start);
//     frogger::Move Play(const frogger::Frame& frame);
//   };
//   BotFactory factory = BotsOf<frogger::Start, Mine>();
//
// The start outlives the object. The constructor may also take the whole
// `const v1::Start&`, and Play the whole `const v1::Frame&`, for the options
// and the clock. Play may return a v1::Move, such as Resign("why").
template <typename GameStart, typename Player>
BotFactory BotsOf() {
  return [] {
    return std::make_unique<internal::TypedBot<GameStart, Player>>(
        [](const GameStart& own, const v1::Start& start) {
          if constexpr (std::constructible_from<Player, const GameStart&,
                                                const v1::Start&>) {
            return std::make_unique<Player>(own, start);
          } else {
            return std::make_unique<Player>(own);
          }
        });
  };
}

// Bots made from a function of a game's start and frame.
template <typename Answer, typename GameStart, typename GameFrame>
BotFactory BotsOf(Answer (*play)(const GameStart&, const GameFrame&)) {
  struct Player {
    Answer Play(const GameFrame& frame) { return function(start, frame); }

    decltype(play) function;
    const GameStart& start;
  };
  return [play] {
    return std::make_unique<internal::TypedBot<GameStart, Player>>(
        [play](const GameStart& own, const v1::Start& /*start*/) {
          return std::make_unique<Player>(Player{play, own});
        });
  };
}

}  // namespace botarena
