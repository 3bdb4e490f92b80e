/* Two players at Pig, each tossing a coin to roll or hold. It checks and counts nothing else. */
#include <stdint.h>

static inline uint64_t splitmix(uint64_t *word) {
    uint64_t z = *word += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
}

/* Gives the second seat's wins. */
int play(int games) {
    uint64_t dice = 1, coin = 2;
    int wins = 0;
    for (int game = 0; game < games; game++) {
        int points[2] = {0, 0}, seat = 1;
        do {
            int pot = 0;
            seat ^= 1;
            while (points[seat] + pot < 100 && splitmix(&coin) >> 63) {
                int roll = ((splitmix(&dice) >> 32) * 6 >> 32) + 1;
                if (roll == 1) {
                    pot = 0;
                    break;
                }
                pot += roll;
            }
            points[seat] += pot;
        } while (points[seat] < 100);
        wins += seat;
    }
    return wins;
}
