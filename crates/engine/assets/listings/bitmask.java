import java.util.Scanner;

class Main {
    static final int BASE = 0;  //@ base
    int N;
    int[] pos;
    long ALL;

    void set(int j, long used, long rising, long falling) {  //@ search
        if (j == N) {  //@ base-test
            print();  //@ report
            return;  //@ base-return
        }
        long attacked = used | rising | falling;  //@ attacked
        long free = ALL & ~attacked;  //@ free
        while (free != 0) {  //@ loop
            long bit = free & -free;  //@ lowest
            free -= bit;  //@ take
            pos[j] = Long.bitCount(bit - 1);  //@ choose
            long up = (rising | bit) >> 1;  //@ up +rising
            long down = (falling | bit) << 1;  //@ down +falling
            set(j+1, used | bit, up, down);  //@ recurse
        }
    }  //@ search-end

    void print() {
        String line = "";
        for (int j = 0; j < N; j++)
            line += pos[j] + BASE + " ";
        System.out.println(line.trim());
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
