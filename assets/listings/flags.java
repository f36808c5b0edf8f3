import java.util.Scanner;

class Main {
    static final int BASE = 0;  //@ base
    int N;
    int[] pos;
    boolean[] flag;
    boolean[] flag_dir1;
    boolean[] flag_dir2;

    void set(int j) {  //@ start
        for (int i = 0; i < N; i++) {  //@ loop
            int a = j+i, b = j-i+N-1;  //@ index
            if (flag[i]) continue;  //@ reject
            if (flag_dir1[a] || flag_dir2[b]) continue;  //@ reject diagonals
            pos[j] = i; mark(i, a, b, true);  //@ place
            if (j == N-1) print(); else set(j+1);  //@ solution
            mark(i, a, b, false);  //@ unplace
        }
    }

    void mark(int i, int a, int b, boolean taken) {
        flag[i] = taken;
        flag_dir1[a] = taken;
        flag_dir2[b] = taken;
    }  //@ end

    void print() {
        StringBuilder line = new StringBuilder();
        for (int j = 0; j < N; j++) line.append(j > 0 ? " " : "").append(pos[j] + BASE);
        System.out.println(line);
    }

    void solve(int n) {
        N = n;
        pos = new int[N];
        flag = new boolean[N];
        flag_dir1 = new boolean[2*N-1];
        flag_dir2 = new boolean[2*N-1];
        set(0);
    }

    public static void main(String[] args) {
        new Main().solve(new Scanner(System.in).nextInt());
    }
}
