import java.util.Scanner;

class Main {
    static final int BASE = 0;  //@ base
    int N;
    int[][] board;

    void set(int y) {  //@ start
        for (int x = 0; x < N; x++) {  //@ loop
            if (hit(y, x, -1)) continue;  //@ reject
            if (hit(y, x, +1)) continue;  //@ reject
            if (hit(y, x, 0)) continue;  //@ reject
            board[y][x] = 1;  //@ place
            if (y == N-1) print(); else set(y+1);  //@ solution
            board[y][x] = 0;  //@ unplace
        }
    }

    boolean hit(int y, int x, int dx) {
        for (; y >= 0 && x >= 0 && x < N; y--, x += dx) {
            if (board[y][x] == 1) return true;
        }
        return false;
    }  //@ end

    void print() {
        StringBuilder line = new StringBuilder();
        for (int y = 0; y < N; y++) {
            for (int x = 0; x < N; x++) {
                if (board[y][x] == 1) line.append(y > 0 ? " " : "").append(x + BASE);
            }
        }
        System.out.println(line);
    }

    void solve(int n) {
        N = n;
        board = new int[N][N];
        set(0);
    }

    public static void main(String[] args) {
        new Main().solve(new Scanner(System.in).nextInt());
    }
}
