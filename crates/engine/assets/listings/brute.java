import java.util.Scanner;

class Main {
    static final int BASE = 0;  //@ base
    int N;
    int[] pos;

    void set(int j) {  //@ search
        if (j == N) {  //@ base-test
            if (valid())  //@ test-board
                print();  //@ report
            return;  //@ base-return
        }
        for (int i = 0; i < N; i++) {  //@ loop
            pos[j] = i;  //@ choose
            set(j+1);  //@ recurse
        }
    }  //@ search-end

    boolean valid() {  //@ valid
        for (int b = 1; b < N; b++) {  //@ later-loop
            for (int a = 0; a < b; a++) {  //@ earlier-loop
                int gap = Math.abs(pos[b]-pos[a]);  //@ gap
                if (gap == 0 || gap == b-a)  //@ test-pair
                    return false;  //@ invalid
            }
        }
        return true;  //@ all-valid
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
