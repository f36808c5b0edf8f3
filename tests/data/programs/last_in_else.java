package homework.week9;

import java.util.Scanner;

public class Queens {
    static int n, count;
    static boolean[] row, up, down;

    static void put(int j) {
        for (int i = 0; i < n; i++) {
            if (!row[i] && !up[i + j] && !down[j - i + n - 1]) {
                if (j == n - 1) {
                    count++;
                } else {
                    row[i] = up[i + j] = down[j - i + n - 1] = true;
                    put(j + 1);
                    row[i] = up[i + j] = down[j - i + n - 1] = false;
                }
            }
        }
    }

    public static void main(String[] args) {
        n = new Scanner(System.in).nextInt();
        row = new boolean[n];
        up = new boolean[2 * n];
        down = new boolean[2 * n];
        put(0);
        System.out.println(count);
    }
}
