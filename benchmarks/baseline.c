/* The baseline for speed: two-player Beggar-my-neighbour on random deals. That is Ratscrew without slaps,
 * mistakes, a clock or statistics. Plays the given number of games, and prints the nanoseconds per card. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { DECK = 52, RING = 64, LONGEST_GAME = 1000000 };

/* A card is what it makes the other player owe: 0 to 4. */
typedef struct {
    uint8_t cards[RING];
    unsigned played, received;
} Hand;

static uint32_t below(uint64_t *state, uint32_t bound) {
    *state = *state * 6364136223846793005u + 1442695040888963407u; /* Knuth's MMIX generator */
    return (*state >> 32) * bound >> 32;
}

static long cards_in_game(const uint8_t deck[DECK]) {
    Hand hands[2] = {{.received = DECK / 2}, {.received = DECK / 2}};
    memcpy(hands[0].cards, deck, DECK / 2);
    memcpy(hands[1].cards, deck + DECK / 2, DECK / 2);
    Hand *layer = &hands[0], *other = &hands[1];
    uint8_t pile[DECK];
    unsigned height = 0, owed = 0;
    long laid = 0;
    for (; layer->played != layer->received && laid < LONGEST_GAME; laid++) {
        unsigned card = pile[height++] = layer->cards[layer->played++ % RING];
        if (card) {
            owed = card;
        } else if (owed) {
            if (--owed) continue;
            unsigned end = other->received;
            for (unsigned i = 0; i < height; i++) other->cards[(end + i) % RING] = pile[i];
            other->received = end + height;
            height = 0;
        }
        Hand *next = other;
        other = layer;
        layer = next;
    }
    return laid;
}

int main(int argc, char **argv) {
    uint8_t deck[DECK];
    for (int i = 0; i < DECK; i++) deck[i] = i % 13 > 8 ? i % 13 - 8 : 0;
    uint64_t state = 0;
    long laid = 0;
    clock_t began = clock();
    for (long games = argc > 1 ? atol(argv[1]) : 500000; games > 0; games--) {
        for (uint32_t i = 1; i < DECK; i++) {
            uint32_t j = below(&state, i + 1);
            uint8_t moved = deck[j];
            deck[j] = deck[i];
            deck[i] = moved;
        }
        laid += cards_in_game(deck);
    }
    printf("%f\n", 1e9 * (clock() - began) / CLOCKS_PER_SEC / laid);
}
