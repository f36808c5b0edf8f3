import java.util.Scanner;

class Main {
    static final int BASE = 0;  //@ base
    int N;
    int[] queens;
    int k;

    void attempt(int reach, int start) {  //@ start
        for (int s = start; s < N*N && k < N; s++) {  //@ loop
            if (near(s / N, s % N, reach)) continue;  //@ reject
            queens[k++] = s;  //@ place
        }
        if (k == N) print();  //@ solution discard
        while (k > 0) k--;  //@ unplace
    }

    boolean near(int row, int col, int reach) {
        for (int q = 0; q < k; q++) {
            int dy = Math.abs(queens[q] / N - row);
            int dx = Math.abs(queens[q] % N - col);
            if (dy > reach || dx > reach) continue;
            if (dy == 0 || dx == 0 || dy == dx) return true;
        }
        return false;
    }  //@ end

    void print() {
        StringBuilder line = new StringBuilder();
        for (int q = 0; q < N; q++) {
            line.append(q > 0 ? " " : "").append(queens[q] / N + BASE);
            line.append(",").append(queens[q] % N + BASE);
        }
        System.out.println(line);
    }

    void solve(int n) {
        N = n;
        queens = new int[N];
        for (int reach = 1; reach <= N; reach++) {
            for (int start = 0; start < N*N; start++) attempt(reach, start);
        }
    }

    public static void main(String[] args) {
        new Main().solve(new Scanner(System.in).nextInt());
    }
}
