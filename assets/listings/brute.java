import java.util.Scanner;

class Main {
    static final int BASE = 0;  //@ base
    int N;
    int[] pos;

    void set(int j) {  //@ start
        for (int i = 0; i < N; i++) {  //@ loop unplace
            pos[j] = i;  //@ place
            if (j < N-1) set(j+1);
            else if (valid()) print();  //@ solution discard
        }
    }

    boolean valid() {
        for (int b = 1; b < N; b++) {
            for (int a = 0; a < b; a++) {
                int gap = Math.abs(pos[b] - pos[a]);
                if (gap == 0 || gap == b-a) return false;
            }
        }
        return true;
    }  //@ end

    void print() {
        StringBuilder line = new StringBuilder();
        for (int j = 0; j < N; j++) line.append(j > 0 ? " " : "").append(pos[j] + BASE);
        System.out.println(line);
    }

    void solve(int n) {
        N = n;
        pos = new int[N];
        set(0);
    }

    public static void main(String[] args) {
        new Main().solve(new Scanner(System.in).nextInt());
    }
}
