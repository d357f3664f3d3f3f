"""Playing on a server, through a Client."""

import itertools
import runpy
from unittest import mock

import botarena
from botarena import Client, frogger, leapfrog, v1
from bots import SOLUTION, SOLVED, Reciter, ending, practice
from support import Relay, Server, ServerTest, starter


class PlayTest(ServerTest):
    def play(self, bot, **options):
        return self.client.play("leapfrog", bot, name="hop", practice=practice(), **options)

    def test_a_function_gets_the_start_and_each_frame(self):
        seen = []

        def bot(start, frame):
            seen.append((start.left, frame.stones))
            return leapfrog.Move(stone=SOLUTION[len(seen) - 1])

        self.assertEqual(list(map(ending, self.play(bot))), [SOLVED])
        self.assertEqual(seen[:2], [(3, ">>>_<<<"), (3, ">>_><<<")])

    def test_a_class_may_ask_for_the_envelopes_and_log(self):
        class Curious:
            def __init__(self, start, whole):
                self.sizes = whole.options["sizes"]

            def play(self, frame, whole):
                move = leapfrog.Move(stone=SOLUTION[whole.number - 1])
                return v1.Move(leapfrog=move, log=f"{self.sizes} é" * (whole.number == 2))

        (result,) = self.play(Curious)
        self.assertEqual(ending(result), SOLVED)
        logs = self.client.get_logs(result.match.id)
        self.assertEqual([(entry.frame, entry.text.strip()) for entry in logs], [(2, "fixed é")])

    def test_one_stream_holds_hundreds_of_matches_at_once(self):
        seats = []

        class Patient:
            """Stays where it is safe, until all the matches have begun."""

            def __init__(self, start):
                seats.append(self)

            def play(self, frame):
                return botarena.resign("") if len(seats) == 256 else frogger.Move(hop=frogger.STAY)

        long = v1.Practice(clock=v1.Clock(), unrecorded=True)
        results = self.client.play(
            "frogger-board", Patient, name="hop", matches=256, parallel=256, practice=long
        )
        self.assertEqual(list(map(ending, results)), [("lost", 0)] * 256)

    def test_each_match_has_its_own_object_and_result(self):
        results = list(self.play(Reciter, matches=100, parallel=32))
        self.assertEqual(list(map(ending, results)), [SOLVED] * 100)
        self.assertEqual(len({result.match.id for result in results}), 100)

    def test_one_bot_takes_every_seat_of_a_match(self):
        bot = runpy.run_path(str(starter("meanmax")))["play"]
        alone = v1.Practice(opponents=["self", "self"], seed=1, clock=v1.Clock())
        results = list(self.client.play("meanmax", bot, name="trio", practice=alone))
        self.assertEqual(sorted(result.seat for result in results), [0, 1, 2])
        self.assertEqual({ending(result)[0] for result in results}, {"finished"})

    def test_practice_with_a_seed_repeats_the_random_seeds(self):
        def random_seeds(**level):
            seeds = set()

            class Noting(Reciter):
                def __init__(self, start, whole):
                    super().__init__(start)
                    seeds.add(whole.random_seed)

            chosen = practice(**level)
            list(self.client.play("leapfrog", Noting, name="hop", matches=3, practice=chosen))
            return seeds

        self.assertEqual(random_seeds(seed=-1), {2**32 - 1, 0, 1})
        self.assertNotEqual(random_seeds(), random_seeds())

    def test_a_bot_resigns_with_a_reason(self):
        (result,) = self.play(lambda start, frame: botarena.resign("too wet"))
        self.assertEqual(ending(result), ("lost", 0))
        self.assertIn("too wet", result.match.seats[0].reason)

    def test_an_empty_move_is_refereed(self):
        (result,) = self.play(lambda start, frame: leapfrog.Move())
        self.assertEqual(ending(result), ("illegal_move", 0))

    def test_an_exception_crashes_the_seat_and_only_the_owner_sees_its_text(self):
        def bot(start, frame):
            raise KeyError("private")

        results = self.play(bot, matches=5)
        result = next(results)
        self.assertRaises(KeyError, next, results)
        self.assertEqual(ending(result), ("crashed", 0))
        self.assertIn("KeyError", result.match.seats[0].reason)
        self.assertNotIn("private", str(result))
        self.assertIn("private", self.client.get_logs(result.match.id)[0].text)

    def test_what_is_not_a_move_is_named(self):
        with self.assertRaisesRegex(TypeError, r"returns a botarena.leapfrog.Move, not 3"):
            list(self.play(lambda start, frame: 3))

    def test_closing_endless_play_ends_its_matches(self):
        begun = []

        class Noting(Reciter):
            def __init__(self, start, whole):
                super().__init__(start)
                begun.append(whole.match_id)

        results = self.play(Noting, matches=0, parallel=4)
        self.assertEqual(list(map(ending, itertools.islice(results, 9))), [SOLVED] * 9)
        results.close()
        self.assertTrue(all(self.client.get_match(id).HasField("ended") for id in begun))

    def test_refusals_have_a_code_and_the_valid_choices(self):
        with self.refused("NOT_FOUND", "leapfrog"):
            list(self.client.play("leepfrog", Reciter, name="hop"))
        with self.refused("INVALID_ARGUMENT", "sizes"):
            odd = v1.Practice(options={"size": "3"})
            list(self.client.play("leapfrog", Reciter, name="hop", practice=odd))

    def test_the_remaining_matches_are_played_after_a_restart(self):
        with Server() as server, Client() as client:
            kills = [True, None, False, None]

            def bot(start, frame):
                if kills and (kill := kills.pop()) is not None:
                    server.restart(kill)
                return v1.Move(resign=v1.Resignation())

            series = v1.Practice(seed=7, clock=v1.Clock())
            results = client.play("leapfrog", bot, name="hop", matches=3, practice=series)
            played = [each.match.seed for each in results if ending(each)[0] != "void"]
            self.assertEqual((played, kills), ([7, 8, 9], []))

    def test_each_seed_is_played_once_though_matches_end_out_of_order(self):
        class SlowOnSeven:
            def __init__(self, start, whole):
                self.stones = iter(SOLUTION if whole.random_seed == 7 else ())

            def play(self, frame):
                stone = next(self.stones, None)
                return leapfrog.Move(stone=stone) if stone else v1.Move(resign=v1.Resignation())

        with Server() as server, Client() as client:
            results = client.play(
                "leapfrog", SlowOnSeven, name="hop", matches=4, parallel=2,
                practice=practice(seed=7),
            )
            self.assertEqual(next(results).match.seed, 8)
            server.restart(True)
            played = [each.match.seed for each in results if ending(each)[0] != "void"]
            self.assertCountEqual(played, [7, 9, 10])

    def test_a_server_that_stays_away_voids_the_match_and_is_given_up(self):
        with Server() as server, Client() as client:
            def bot(start, frame):
                server.stop()
                return leapfrog.Move(stone=3)

            results = client.play("leapfrog", bot, name="hop", practice=practice())
            self.assertEqual(ending(next(results))[0], "void")
            with mock.patch("botarena._play._REJOIN_SECONDS", 0):
                with self.refused("UNAVAILABLE", "did not come back"):
                    next(results)
            with self.refused("UNAVAILABLE", "Is arena-server running"):
                Client()


class ResumeTest(ServerTest):
    def play_through_faults(self, fault, at_calls, **options):
        """The fault strikes while the bot thinks, so an answer is lost each time."""
        calls = itertools.count(1)
        # This saves a token, since through the relay it is a stranger and cannot register.
        list(self.client.play("leapfrog", Reciter, name="hop", practice=practice()))
        with Relay(self.server.address) as relay, Client(relay.address) as client:
            class Unlucky(Reciter):
                def __init__(self, start):
                    super().__init__(start)
                    self.tempt_fate()

                def play(self, frame):
                    self.tempt_fate()
                    return super().play(frame)

                def tempt_fate(self):
                    if next(calls) in at_calls:
                        fault(relay)

            with self.assertLogs("botarena") as logs:
                results = list(
                    client.play("leapfrog", Unlucky, name="hop", practice=practice(), **options)
                )
        self.assertIn("resuming", logs.output[0])
        # One for each start and each frame.
        self.assertEqual(next(calls) - 1, len(results) * (1 + len(SOLUTION)))
        return results

    def test_a_cut_at_the_start_in_the_middle_or_at_the_end_goes_unnoticed(self):
        results = self.play_through_faults(Relay.cut, {1, 2, 8, 16})
        self.assertEqual(list(map(ending, results)), [SOLVED])

    def test_many_matches_resume_together_and_each_result_comes_once(self):
        results = self.play_through_faults(Relay.cut, range(7, 1600, 150), matches=100, parallel=16)
        self.assertEqual(list(map(ending, results)), [SOLVED] * 100)
        self.assertEqual(len({result.match.id for result in results}), 100)

    def test_a_connection_that_dies_in_silence_is_replaced(self):
        results = self.play_through_faults(Relay.mute, {5})
        self.assertEqual(list(map(ending, results)), [SOLVED])
