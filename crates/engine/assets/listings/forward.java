import java.util.*;

@SuppressWarnings("serial")
class Free extends TreeMap<Integer, Set<Integer>> {}

class Main {
    static final int BASE = 0;  //@ base
    int N;
    int[] pos;

    void set(int depth, Free free) {  //@ search
        if (depth == N) {  //@ base-test
            print();  //@ report
            return;  //@ base-return
        }
        int j = depth;  //@ pick
        for (int i : free.get(j)) {  //@ loop
            pos[j] = i;  //@ choose
            var left = copy(free);  //@ copy
            left.remove(j);  //@ drop
            boolean alive = strike(left, j, i);  //@ look-ahead
            if (alive)  //@ test-alive
                set(depth+1, left);  //@ recurse
            pos[j] = -1;  //@ undo
        }
    }  //@ search-end

    boolean strike(Free left, int j, int i) {  //@ strike
        for (int k : left.keySet()) {  //@ strike-loop
            int gap = Math.abs(k-j);  //@ gap
            erase(left.get(k), i, i-gap, i+gap);  //@ remove +straight +rising +falling
            if (left.get(k).isEmpty())  //@ test-empty
                return false;  //@ wiped
        }
        return true;  //@ alive
    }

    void erase(Set<Integer> free, Integer... struck) {
        free.removeAll(List.of(struck));
    }

    Free copy(Free free) {
        Free left = new Free();
        for (int k : free.keySet())
            left.put(k, new TreeSet<>(free.get(k)));
        return left;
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
        Free free = new Free();
        for (int j = 0; j < N; j++) {
            free.put(j, new TreeSet<>());
            for (int i = 0; i < N; i++)
                free.get(j).add(i);
        }
        set(0, free);
    }

    public static void main(String[] args) {
        new Main().solve(new Scanner(System.in).nextInt());
    }
}
