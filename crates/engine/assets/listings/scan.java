import java.util.Scanner;

class Main {
    static final int BASE = 0;  //@ base
    int N;
    int[][] board;

    void set(int y) {  //@ search
        for (int x = 0; x < N; x++) {  //@ loop
            if (hitsQueen(y, x, -1))  //@ scan-falling +falling
                continue;  //@ skip-falling
            if (hitsQueen(y, x, +1))  //@ scan-rising +rising
                continue;  //@ skip-rising
            if (hitsQueen(y, x, 0))  //@ scan-straight +straight
                continue;  //@ skip-straight
            board[y][x] = 1;  //@ choose
            if (y == N-1)  //@ end-test
                print();  //@ report
            else
                set(y+1);  //@ recurse
            board[y][x] = 0;  //@ undo
        }
    }  //@ search-end

    boolean hitsQueen(int y, int x, int dx) {  //@ walk
        while (y >= 0 && x >= 0 && x < N) {  //@ walk-loop
            if (board[y][x] == 1)  //@ test-cell
                return true;  //@ hit
            y -= 1;  //@ up
            x += dx;  //@ sideways
        }
        return false;  //@ clear
    }

    void print() {
        String line = "";
        for (int y = 0; y < N; y++) {
            for (int x = 0; x < N; x++) {
                if (board[y][x] == 1)
                    line += x + BASE + " ";
            }
        }
        System.out.println(line.trim());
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
