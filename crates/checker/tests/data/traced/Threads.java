package school.queens;

import java.util.*;
import java.util.concurrent.atomic.AtomicInteger;

public class Threads {
    record Queen(int row, int col) {}

    static final AtomicInteger found = new AtomicInteger();

    static void search(int n, Deque<Queen> placed) {
        int row, col;
        row = placed.size();
        if (row == n) { found.incrementAndGet(); return; }
        for (col = 0; col < n; col++) {
            final int r = row, c = col;
            if (placed.stream().anyMatch(q -> q.col == c || Math.abs(q.col - c) == r - q.row)) continue;
            placed.addLast(new Queen(row, col));
            search(n, placed);
            placed.removeLast();
        }
    }

    public static void main(String[] args) throws Exception {
        int n = new Scanner(System.in).nextInt();
        List<Thread> workers = new ArrayList<>();
        for (int k = 0; k < n; k++) {
            int first = k;
            workers.add(new Thread(() -> {
                search(n, new ArrayDeque<>(List.of(new Queen(0, first))));
            }));
        }
        workers.forEach(Thread::start);
        for (Thread worker : workers) worker.join();
        System.out.println(found);
    }
}
