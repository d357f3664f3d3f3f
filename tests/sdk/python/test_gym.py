"""The Gymnasium environments."""

import runpy
import warnings

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import botarena.gym
from botarena import maze, v1
from bots import SOLUTION, SOLVED, ending, practice
from support import ROOT, Relay, ServerTest, code_blocks, python, starter

FROGGER, LEAPFROG, RACE = (f"botarena/{name}-v0" for name in ("Frogger", "Leapfrog", "MazeRace"))
SMALL = {FROGGER: {"length": 60}, LEAPFROG: {}, RACE: {"size": 3, "loops": 1}}
DOWN = 2


class GymTest(ServerTest):
    def make(self, id, **arguments):
        return self.enterContext(gymnasium.make(id, options=SMALL[id], **arguments))

    def make_vec(self, id, count, **arguments):
        envs = gymnasium.make_vec(id, count, options=SMALL[id], **arguments)
        self.addCleanup(envs.close)
        return envs


class SingleTest(GymTest):
    def test_check_env_has_nothing_to_say(self):
        for id in SMALL:
            with self.subTest(id), warnings.catch_warnings(), gymnasium.make(id) as env:
                warnings.simplefilter("error", UserWarning)
                check_env(env.unwrapped)

    def test_leapfrog_pays_for_each_move_and_fines_a_loss(self):
        env = self.make(LEAPFROG)
        self.assertEqual(env.reset()[0].tolist(), [1, 1, 1, 0, -1, -1, -1])
        steps = [env.step(stone - 1) for stone in SOLUTION]
        self.assertEqual([step[1:3] for step in steps], [(1, False)] * 14 + [(1, True)])
        self.assertEqual((steps[-1][4]["outcome"], steps[-1][4]["score"]), SOLVED)
        self.assertRaises(ResetNeeded, env.step, 0)
        env.reset()
        _, reward, over, _, info = env.step(0)
        self.assertEqual((reward, over, info["outcome"]), (-1, True, "illegal_move"))

    def test_froggers_planes_and_rewards_follow_the_match(self):
        dasher = runpy.run_path(str(starter("frogger")))["play"]
        frames, hops = [], []

        def noting(start, frame):
            frames.append(frame)
            hops.append(dasher(start, frame).hop)
            return dasher(start, frame)

        level = v1.Practice(seed=5, options={"length": "60"}, clock=v1.Clock())
        (result,) = self.client.play("frogger", noting, name="dasher", practice=level)
        env = self.make(FROGGER)
        planes, total = env.reset(seed=5)[0], 0
        for frame, hop in zip(frames, hops):
            vehicles, frog, goal, moving = planes
            road = [[int(cell != " ") for cell in lane] for lane in ["", *frame.lanes, ""]]
            self.assertEqual(vehicles.tolist(), [row or [0] * 23 for row in road])
            self.assertEqual(np.argwhere(frog).tolist(), [[frame.frog.row, frame.frog.column]])
            self.assertEqual(set(np.nonzero(goal)[0]), {6 if frame.frog.crossings % 2 else 0})
            self.assertEqual(moving[:, 0].tolist(), [0, 1, frame.time % 2, 1, frame.time % 2, 1, 0])
            planes, reward, _, over, _ = env.step(hop - 1)
            total += reward
        self.assertTrue(over)
        self.assertEqual(total, result.match.seats[0].details["crossings"])
        self.assertGreater(total, 0)
        env.reset()
        self.assertEqual(env.step(DOWN)[1:3], (-1, True))

    def test_a_race_pays_a_hundred_over_its_best_steps(self):
        explorer = runpy.run_path(str(starter("maze")))["Explorer"](maze.Start())
        actions = (maze.FORWARD, maze.BACKWARD, maze.LEFT, maze.RIGHT, maze.RESTART, maze.STOP)
        fields = ("x", "y", "dir", "front", "right", "back", "left", "attempt_steps", "best_steps")
        env = self.make(RACE)
        seen, total, over = env.reset(seed=1)[0], 0, False
        self.assertEqual(seen.tolist(), [0, 2, 0, 1, 0, 0, 0, 1, 0, 2])
        while not over:
            move = explorer.play(maze.Frame(**dict(zip(fields, seen.tolist()))))
            seen, reward, over, _, info = env.step(actions.index(move.action))
            total += reward
        self.assertEqual(info["outcome"], "finished")
        self.assertAlmostEqual(total, 100 / info["score"])

    def test_a_seed_repeats_its_levels_and_shares_none_with_its_neighbour(self):
        env = self.make(FROGGER)
        one, two, again = (
            [env.reset(seed=seed)[1]["seed"] for seed in (first, None, None, None)]
            for first in (1, 2, 1)
        )
        self.assertEqual((one[0], two[0], again), (1, 2, one))
        self.assertEqual(len({*one, *two}), 8)

    def test_bad_actions_and_settings_are_refused(self):
        env = self.make(LEAPFROG)
        env.reset()
        env.step(2)
        for action in (-1, 7):
            self.assertRaisesRegex(ValueError, "from 0 to 6", env.step, action)
        self.assertEqual(env.step(4)[1], 1)
        with self.refused("INVALID_ARGUMENT", "density"):
            gymnasium.make(FROGGER, options={"traffic": 5})
        with self.refused("INVALID_ARGUMENT", "task=race"):
            gymnasium.make(RACE, options={"task": "map"})
        with self.refused("INVALID_ARGUMENT", "not for maze"):
            gymnasium.make(RACE, ladder="frogger")

    def test_a_policy_plays_as_a_bot(self):
        stones = iter(SOLUTION)
        bot = botarena.gym.as_bot(LEAPFROG, lambda row: np.int64(next(stones) - 1))
        (result,) = self.client.play("leapfrog", bot, name="agent", practice=practice())
        self.assertEqual(ending(result), SOLVED)


def roll_out(envs, steps, before_step=lambda step: None):
    """All that a batch shows, when it is played at random."""
    envs.action_space.seed(1)
    trace = [envs.reset(seed=100)]
    for step in range(steps):
        before_step(step)
        trace.append(envs.step(envs.action_space.sample()))
    return trace


class OneSlot(gymnasium.Env):
    """A batch's last slot, since `check_env` takes only a single environment."""

    def __init__(self, envs):
        self.envs = envs
        self.observation_space = envs.single_observation_space
        self.action_space = envs.single_action_space

    def reset(self, *, seed=None, options=None):
        seen, infos = self.envs.reset(seed=seed, options=options)
        self.np_random = self.envs.np_random
        return seen[-1], infos

    def step(self, action):
        seen, rewards, ends, cuts, infos = self.envs.step(np.full(self.envs.num_envs, action))
        return seen[-1], rewards[-1], bool(ends[-1]), bool(cuts[-1]), infos


class BatchTest(GymTest):
    def test_check_env_has_nothing_to_say_of_a_slot(self):
        for id in SMALL:
            with self.subTest(id), warnings.catch_warnings():
                warnings.simplefilter("error", UserWarning)
                check_env(OneSlot(self.make_vec(id, 3)), skip_render_check=True)

    def test_the_largest_seed_is_followed_by_the_smallest(self):
        infos = self.make_vec(FROGGER, 2).reset(seed=2**63 - 1)[1]
        self.assertEqual(infos["seed"].tolist(), [2**63 - 1, -(2**63)])

    def test_each_slot_goes_as_a_single_environment_would(self):
        for id in SMALL:
            with self.subTest(id):
                envs, env = self.make_vec(id, 5), self.make(id)
                (seen, infos), *steps = roll_out(envs, 25)
                self.assertEqual(infos["seed"].tolist(), list(range(100, 105)))
                np.testing.assert_equal(env.reset(seed=103)[0], seen[3])
                envs.action_space.seed(1)
                matches, over = 1, False
                for seen, rewards, ends, _, infos in steps:
                    action = envs.action_space.sample()[3]
                    self.assertIn(seen, envs.observation_space)
                    if over:
                        matches += 1
                        single = (env.reset(seed=int(infos["seed"][3]) % 2**64)[0], 0, False)
                    else:
                        single = env.step(action)[:3]
                    np.testing.assert_equal((seen[3], rewards[3], ends[3]), single)
                    over = ends[3]
                self.assertGreater(matches, 1)

    def test_a_batch_of_256_repeats_exactly_even_across_dropped_streams(self):
        direct = self.make_vec(FROGGER, 256)
        expected = roll_out(direct, 8)
        direct.close()
        with Relay(self.server.address) as relay, self.assertLogs("botarena"):
            envs = self.make_vec(FROGGER, 256, server=relay.address)
            trace = roll_out(envs, 8, lambda step: step % 3 == 0 and relay.cut())
            envs.close()
        np.testing.assert_equal(trace, expected)

    def test_a_limit_of_frames_truncates(self):
        for id, idle, frames in ((FROGGER, 0, 60), (RACE, 2, 10_000)):
            env, envs = self.make(id), self.make_vec(id, 1)
            env.reset(), envs.reset()
            for _ in range(frames):
                single, batch = env.step(idle)[2:4], envs.step([idle])[2:4]
                if any(single):
                    break
            self.assertEqual((single, np.ravel(batch).tolist()), ((False, True), [False, True]))

    def test_max_episode_steps_truncates_and_begins_the_next_level(self):
        envs = self.make_vec(FROGGER, 2, max_episode_steps=2)
        envs.reset(seed=1)
        steps = [envs.step([0, 0]) for _ in range(6)]
        self.assertEqual([step[3].all() for step in steps], [False, True, False] * 2)
        self.assertFalse(any(step[2].any() for step in steps))
        self.assertEqual(steps[2][4]["seed"].tolist(), [3, 4])

    def test_a_fork_beside_an_open_environment_says_what_to_do(self):
        script = f"""import gymnasium, botarena.gym
other = gymnasium.make("{LEAPFROG}")
other.reset()
gymnasium.make_vec("{LEAPFROG}", 2, "async", {{"context": CONTEXT}}).reset()"""
        done = python("-c", script.replace("CONTEXT", "'fork'"))
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("'context': 'spawn'", done.stderr)
        self.assertEqual(python("-c", script.replace("CONTEXT", "'spawn'")).returncode, 0)

    def test_gymnasiums_wrappers_count_the_episodes(self):
        envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(self.make_vec(LEAPFROG, 2))
        envs.reset()
        for stone in SOLUTION:
            infos = envs.step(np.array([stone - 1, 0]))[4]
        self.assertEqual(infos["episode"]["r"].tolist(), [15, -1])
        self.assertEqual(infos["outcome"].tolist(), ["finished", "illegal_move"])

    def test_a_wrong_batch_of_actions_is_refused_and_changes_nothing(self):
        envs = self.make_vec(LEAPFROG, 2)
        self.assertRaises(ResetNeeded, envs.step, [2, 2])
        envs.reset()
        for actions in ([2], [2, 7], [2, -1], [2.5, 2]):
            self.assertRaisesRegex(ValueError, "2 whole numbers from 0 to 6", envs.step, actions)
        self.assertEqual(envs.step([2, 4])[1].tolist(), [1, 1])


class DrivingTest(ServerTest):
    MOUSE, MEANMAX = "botarena/Micromouse-v0", "botarena/MeanMax-v0"

    def test_check_env_has_nothing_to_say(self):
        for id in self.MOUSE, self.MEANMAX:
            with self.subTest(id), warnings.catch_warnings(), gymnasium.make(id) as env:
                warnings.simplefilter("error", UserWarning)
                check_env(env.unwrapped)

    def test_a_mouse_is_paid_for_its_best_attempt(self):
        # In a maze of two by two, every cell is a goal.
        env = self.enterContext(gymnasium.make(self.MOUSE, options={"size": 2, "loops": 0}))
        self.assertEqual(env.reset(seed=1)[0][:4].tolist(), [0.5, 1.5, 0, -1])
        self.assertRaises(ValueError, env.step, [1, np.nan])
        rewards, over = [], False
        while not over:
            _, reward, over, _, info = env.step([1, 1])
            rewards.append(reward)
        self.assertEqual(info["outcome"], "finished")
        self.assertEqual([it for it in rewards if it], [100_000 / info["score"]])

    def test_each_seat_of_mean_max_steers_its_own_reaper_and_is_paid_its_water(self):
        def chase(table):
            wrecks = table[1:][table[1:, 0] == 5, 2:4] - table[1, 2:4] - 2 * table[1, 4:6]
            action = np.zeros((3, 3))
            action[0, :2] = 20 * wrecks[np.argmin(np.hypot(*wrecks.T))]
            return action

        envs = gymnasium.make_vec(
            self.MEANMAX, 3, options={"league": 0}, opponents=["builtin:random"] * 2
        )
        self.addCleanup(envs.close)
        tables, water, results = envs.reset(seed=1)[0], np.zeros(3), {}
        while len(results) < 3:
            tables, rewards, ended, truncated, infos = envs.step([*map(chase, tables)])
            water += rewards
            for slot in np.flatnonzero(ended | truncated):
                results.setdefault(slot, (infos["rank"][slot], infos["score"][slot] - water[slot]))
        self.assertEqual(list(results.values()), [(1, 0)] * 3)
        bot = botarena.gym.as_bot(self.MEANMAX, chase)
        level = v1.Practice(seed=1, clock=v1.Clock(), opponents=["builtin:random"] * 2)
        for result in self.client.play("meanmax", bot, name="agent", matches=2, practice=level):
            self.assertEqual(result.match.seats[result.seat].rank, 1)


class ExampleTest(GymTest):
    def test_the_example_learns_leapfrog(self):
        done = python(ROOT / "sdk" / "python" / "examples" / "learn_leapfrog.py")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        first, *_, last, played = done.stdout.splitlines()
        solved, matches = map(int, first.split()[3::2])
        self.assertLess(solved, matches / 10)
        self.assertRegex(last, r"solved (\d\d+) of \1$")
        self.assertIn("the teams changed sides", played)

    def test_the_manuals_examples_run(self):
        examples = [text for text in code_blocks("docs/python.md", "python") if "gymnasium" in text]
        self.assertTrue(examples)
        for text in examples:
            done = python("-c", text)
            self.assertEqual((done.returncode, done.stderr), (0, ""))
