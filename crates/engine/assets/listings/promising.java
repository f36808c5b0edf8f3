import static java.lang.Math.abs;

import java.util.Scanner;

class Main {
    static final int BASE = 0;  //@ base
    int N;
    int[] pos;

    void set(int row) {  //@ search
        if (row == N) {  //@ base-test
            print();  //@ report
            return;  //@ base-return
        }
        for (int col = 0; col < N; col++) {  //@ loop
            pos[row] = col;  //@ choose
            if (promising(row))  //@ test-square
                set(row+1);  //@ recurse
        }
    }  //@ search-end

    boolean promising(int row) {  //@ promising
        for (int k = 0; k < row; k++) {  //@ earlier-loop
            if (pos[k] == pos[row])  //@ test-same +straight
                return false;  //@ same
            if (abs(pos[k] - pos[row]) == row-k)  //@ test-gap +rising +falling
                return false;  //@ diagonal
        }
        return true;  //@ safe
    }

    void print() {
        String line = "";
        for (int j = 0; j < N; j++)
            line += pos[j] + BASE + " ";
        System.out.println(line.trim());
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
