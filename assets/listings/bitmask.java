import java.util.Scanner;

class Main {
    static final int BASE = 0;  //@ base
    int N;
    int[] pos;
    long ALL;

    void set(int j, long used, long a, long b) {  //@ start
        long free = ALL & ~(used | a | b);
        while (free != 0) {  //@ loop unplace
            long bit = free & -free; free -= bit;
            pos[j] = indexOf(bit);  //@ place
            if (j == N-1) print();  //@ solution
            else set(j+1, used | bit,
                     (a | bit) >> 1, (b | bit) << 1);
        }
    }  //@ end

    int indexOf(long bit) {
        int i = 0;
        while (bit >> i != 1) i++;
        return i;
    }

    void print() {
        StringBuilder line = new StringBuilder();
        for (int j = 0; j < N; j++) line.append(j > 0 ? " " : "").append(pos[j] + BASE);
        System.out.println(line);
    }

    void solve(int n) {
        N = n;
        pos = new int[N];
        ALL = (1L << N) - 1;
        set(0, 0, 0, 0);
    }

    public static void main(String[] args) {
        new Main().solve(new Scanner(System.in).nextInt());
    }
}
