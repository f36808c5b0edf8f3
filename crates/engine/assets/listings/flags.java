import java.util.Scanner;

class Main {
    static final int BASE = 0;  //@ base
    int N;
    int[] pos;
    boolean[] flag;
    boolean[] flag_dir1;
    boolean[] flag_dir2;

    void set(int j) {  //@ search
        for (int i = 0; i < N; i++) {  //@ loop
            if (flag[i])  //@ test-straight +straight
                continue;  //@ skip-straight
            int rising = j+i;  //@ rising +rising
            if (flag_dir1[rising])  //@ test-rising +rising
                continue;  //@ skip-rising
            int falling = j-i+N-1;  //@ falling +falling
            if (flag_dir2[falling])  //@ test-falling +falling
                continue;  //@ skip-falling
            pos[j] = i;  //@ choose
            mark(i, rising, falling, true);  //@ place
            if (j == N-1)  //@ end-test
                print();  //@ report
            else
                set(j+1);  //@ recurse
            mark(i, rising, falling, false);  //@ undo
        }
    }  //@ search-end

    void mark(int i, int rising, int falling, boolean taken) {  //@ mark
        flag[i] = taken;  //@ mark-straight +straight
        flag_dir1[rising] = taken;  //@ mark-rising +rising
        flag_dir2[falling] = taken;  //@ mark-falling +falling
    }  //@ mark-end

    void print() {
        String line = "";
        for (int j = 0; j < N; j++)
            line += pos[j] + BASE + " ";
        System.out.println(line.trim());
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
