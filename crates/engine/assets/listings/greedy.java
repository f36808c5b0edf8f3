import java.util.ArrayDeque;
import java.util.Scanner;

class Main {
    static final int BASE = 0;  //@ base
    int N;
    ArrayDeque<Integer> queens = new ArrayDeque<>();

    void attempt(int reach, int start) {  //@ search
        for (int square = start; square < N*N; square++) {  //@ loop
            if (near(square / N, square % N, reach))  //@ test-near
                continue;  //@ skip
            queens.add(square);  //@ choose
            if (queens.size() == N) {  //@ end-test
                print();  //@ report
                break;  //@ stop
            }
        }
        while (!queens.isEmpty())  //@ clear-loop
            queens.removeLast();  //@ undo
    }  //@ search-end

    boolean near(int row, int col, int reach) {  //@ near
        for (int queen : queens) {  //@ queen-loop
            int dy = Math.abs(queen / N - row);  //@ dy
            int dx = Math.abs(queen % N - col);  //@ dx
            if (dy > reach || dx > reach)  //@ test-reach
                continue;  //@ too-far
            if (dy == 0 || dx == 0 || dy == dx)  //@ test-lines
                return true;  //@ hit
        }
        return false;  //@ clear
    }

    void print() {
        String line = "";
        for (int queen : queens) {
            line += queen / N + BASE + ",";
            line += queen % N + BASE + " ";
        }
        System.out.println(line.trim());
    }

    void solve(int n) {
        N = n;
        for (int reach = 1; reach <= N; reach++) {
            for (int start = 0; start < N*N; start++)
                attempt(reach, start);
        }
    }

    public static void main(String[] args) {
        new Main().solve(new Scanner(System.in).nextInt());
    }
}
