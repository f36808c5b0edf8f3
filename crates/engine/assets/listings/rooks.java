import java.util.Scanner;

class Main {
    static final int BASE = 0;  //@ base
    int N;
    int[] pos;
    boolean[] flag;

    void set(int j) {  //@ search
        for (int i = 0; i < N; i++) {  //@ loop
            if (flag[i])  //@ test-straight +straight
                continue;  //@ skip-straight
            pos[j] = i;  //@ choose
            flag[i] = true;  //@ mark-straight +straight
            if (j == N-1)  //@ end-test
                print();  //@ report
            else
                set(j+1);  //@ recurse
            flag[i] = false;  //@ undo +straight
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
        flag = new boolean[N];
        set(0);
    }

    public static void main(String[] args) {
        new Main().solve(new Scanner(System.in).nextInt());
    }
}
