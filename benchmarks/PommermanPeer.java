// Lets benchmarks/pommerman.py drive GAIGResearch/java-pommerman. Each line of input gets one line of answer.
//
//   start GRID HIDDEN       sets up a game: free for all, full vision, no collapse. A grid is 121 tiles
//   seat N KIND SEED        seats one of that program's agents, at the paper's settings
//   act N                   gives that agent's action
//   step ACTIONS            plays four digits, and gives the grid
//   time SECONDS N LINE...  gives steps a second, copying before every Nth. A line has four digits a tick
package core;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Scanner;
import players.Player;
import players.SimplePlayer;
import players.mcts.MCTSParams;
import players.mcts.MCTSPlayer;
import players.rhea.RHEAPlayer;
import players.rhea.utils.RHEAParams;
import utils.Types;
import utils.Types.ACTIONS;
import utils.Types.TILETYPE;

public class PommermanPeer {
    static final String TILES = ".#wb*?ARK 0123"; // in the order of TILETYPE
    static final int SIZE = 11;
    static final Player[] seats = new Player[4];
    static GameState state;

    public static void main(String[] arguments) {
        Types.COLLAPSE_BOARD = false;
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); ) {
            String[] words = input.nextLine().split(" ");
            System.out.println(switch (words[0]) {
                case "start" -> start(words[1], words[2]);
                case "seat" -> seat(Integer.parseInt(words[1]), words[2], Long.parseLong(words[3]));
                case "act" -> act(Integer.parseInt(words[1]));
                case "step" -> step(words[1]);
                case "time" -> time(Double.parseDouble(words[1]), Integer.parseInt(words[2]),
                                    Arrays.copyOfRange(words, 3, words.length));
                default -> throw new IllegalArgumentException(words[0]);
            });
        }
    }

    static String start(String grid, String hidden) {
        int[][] board = new int[SIZE][SIZE];
        for (int i = 0; i < SIZE * SIZE; i++) board[i / SIZE][i % SIZE] = TILES.indexOf(grid.charAt(i));
        ForwardModel model = new ForwardModel(0, board, Types.GAME_MODE.FFA);
        for (int i = 0; i < SIZE * SIZE; i++) {
            model.removePowerUp(i % SIZE, i / SIZE, TILETYPE.KICK); // of any kind: it has drawn its own
            model.addPowerUp(i % SIZE, i / SIZE, TILETYPE.values()[TILES.indexOf(hidden.charAt(i))], false);
        }
        state = new GameState(0, model, Types.GAME_MODE.FFA);
        return grid();
    }

    static String seat(int seat, String kind, long seed) {
        MCTSParams mcts = new MCTSParams();
        mcts.stop_type = mcts.STOP_ITERATIONS;
        mcts.num_iterations = 200;
        mcts.rollout_depth = 12;
        mcts.heuristic_method = mcts.CUSTOM_HEURISTIC;
        RHEAParams rhea = new RHEAParams();
        rhea.mutation_rate = 0.5;
        int id = TILETYPE.AGENT0.getKey() + seat;
        seats[seat] = switch (kind) {
            case "mcts" -> new MCTSPlayer(seed, id, mcts);
            case "rhea" -> new RHEAPlayer(seed, id, rhea);
            case "rule-based" -> new SimplePlayer(seed, id);
            default -> throw new IllegalArgumentException(kind);
        };
        return kind;
    }

    static int act(int seat) {
        return seats[seat].act(state.copy(seat)).getKey();
    }

    static String step(String digits) {
        state.next(ticks(digits)[0]);
        return grid();
    }

    static double time(double seconds, int stepsToACopy, String[] words) {
        ACTIONS[][][] lines = Arrays.stream(words).map(PommermanPeer::ticks).toArray(ACTIONS[][][]::new);
        double began = cpuSeconds();
        long count = 0;
        while (cpuSeconds() - began < seconds) {
            for (ACTIONS[][] line : lines) {
                GameState last = state;
                for (int tick = 0; tick < line.length; tick++) {
                    if (tick % stepsToACopy == 0) last = last.copy();
                    last.next(line[tick]);
                }
                count += line.length;
            }
        }
        return count / (cpuSeconds() - began);
    }

    static double cpuSeconds() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
    }

    static ACTIONS[][] ticks(String digits) {
        ACTIONS[][] ticks = new ACTIONS[digits.length() / 4][4];
        for (int i = 0; i < digits.length(); i++) ticks[i / 4][i % 4] = ACTIONS.values()[digits.charAt(i) - '0'];
        return ticks;
    }

    static String grid() {
        StringBuilder tiles = new StringBuilder();
        for (TILETYPE[] row : state.getBoard()) for (TILETYPE tile : row) tiles.append(TILES.charAt(tile.getKey()));
        return tiles.toString();
    }
}
