/* A function's moves are dropped, its blocks reordered and its registers shared before it runs.
 * None of that may change what a thread computes. */
#include "tests/device/kernel.h"

enum { PROGRAMS = 150, BLOCKS = 9, VARIABLES = 4, THREADS = 40, BUDGET = 40, MOST_MIXES = 3 };

/* to = 3 * a + b, through that many moves on each side. */
typedef struct {
    int to, a, b;
    int moves_in, moves_out;
    int spoiled; /* a variable that gains 1 after a's copy is taken, or -1 */
    bool is_guarded;
} Mix;

typedef enum { END_FALLS, END_JUMPS, END_BRANCHES, END_TABLE, END_LEAVES, ENDS } End;

typedef struct {
    Mix mixes[MOST_MIXES];
    End end;
    int tested, targets[2];
} Piece;

static int below(GRand *random, int limit)
{
    return g_rand_int_range(random, 0, limit);
}

static Piece random_piece(GRand *random)
{
    Piece piece = {.end = below(random, 2) ? END_BRANCHES : (End)below(random, ENDS)};
    piece.tested = below(random, VARIABLES);
    for (size_t i = 0; i < G_N_ELEMENTS(piece.targets); i++)
        piece.targets[i] = below(random, BLOCKS);
    for (Mix *mix = piece.mixes; mix < piece.mixes + MOST_MIXES; mix++) {
        mix->to = below(random, VARIABLES);
        mix->a = below(random, VARIABLES);
        mix->b = below(random, VARIABLES);
        mix->moves_in = below(random, 3);
        mix->moves_out = below(random, 3);
        mix->spoiled = mix->moves_in ? below(random, VARIABLES + 1) - 1 : -1;
        mix->is_guarded = below(random, 4) == 0;
    }
    return piece;
}

/* NEXT is the number of the first register T that is still unused. */
static void write_mix(GString *body, const Mix *mix, int *next)
{
    g_autofree char *value = g_strdup_printf("V%d", mix->a);
    for (int i = 0; i <= mix->moves_in + mix->moves_out; i++, ++*next) {
        if (i == mix->moves_in && mix->spoiled >= 0)
            g_string_append_printf(body, "add.u32 V%d, V%d, 1;", mix->spoiled, mix->spoiled);
        if (i == mix->moves_in)
            g_string_append_printf(body, "mad.lo.u32 T%d, %s, 3, V%d;", *next, value, mix->b);
        else
            g_string_append_printf(body, "mov.u32 T%d, %s;", *next, value);
        g_free(value);
        value = g_strdup_printf("T%d", *next);
    }
    g_string_append_printf(body, "%smov.u32 V%d, %s;\n", mix->is_guarded ? "@%p1 " : "", mix->to,
                           value);
}

static char *write_body(const Piece *pieces)
{
    GString *body = g_string_new(".reg .u32 V<4>, T<200>, C;");
    int next = 0;
    g_string_append(body, "mov.u32 V0, %t; mov.u32 V1, 1; shr.u32 V2, %t, 1; mov.u32 V3, V0;"
                          "mov.u32 C, 0; setp.lt.u32 %p1, %t, 21;\n");
    for (int i = 0; i < BLOCKS; i++) {
        const Piece *piece = &pieces[i];
        g_string_append_printf(body, "L%d: add.u32 C, C, 1; setp.gt.u32 %%p0, C, %d; @%%p0 bra Z;",
                               i, BUDGET);
        for (int j = 0; j < MOST_MIXES; j++)
            write_mix(body, &piece->mixes[j], &next);
        g_string_append_printf(body, "bfe.u32 T%d, V%d, 2, 1; setp.ne.u32 %%p2, T%d, 0;", next,
                               piece->tested, next);
        if (piece->end == END_JUMPS || piece->end == END_BRANCHES)
            g_string_append_printf(body, "%sbra L%d;", piece->end == END_JUMPS ? "" : "@%p2 ",
                                   piece->targets[0]);
        if (piece->end == END_TABLE)
            g_string_append_printf(body, "B%d: .branchtargets L%d, L%d; brx.idx T%d, B%d;", i,
                                   piece->targets[0], piece->targets[1], next, i);
        if (piece->end == END_LEAVES)
            g_string_append(body, "@!%p2 bra Z;");
        next++;
    }
    g_string_append(body, "Z: mad.lo.u32 %w0, V0, 5, V1; mad.lo.u32 %w0, %w0, 5, V2;"
                          "mad.lo.u32 %w0, %w0, 5, V3;" GIVE_W0);
    return g_string_free(body, FALSE);
}

static int piece_after(const Piece *piece, int at, bool bit)
{
    if (piece->end == END_JUMPS || (piece->end == END_BRANCHES && bit))
        return piece->targets[0];
    if (piece->end == END_TABLE)
        return piece->targets[bit];
    return piece->end == END_LEAVES && !bit ? BLOCKS : at + 1;
}

static uint32_t on_host(const Piece *pieces, uint32_t thread)
{
    uint32_t v[VARIABLES] = {thread, 1, thread / 2, thread};
    for (int at = 0, count = 0; at < BLOCKS && ++count <= BUDGET;) {
        const Piece *piece = &pieces[at];
        for (const Mix *mix = piece->mixes; mix < piece->mixes + MOST_MIXES; mix++) {
            uint32_t a = v[mix->a];
            if (mix->spoiled >= 0)
                v[mix->spoiled]++;
            if (!mix->is_guarded || thread < 21)
                v[mix->to] = 3 * a + v[mix->b];
        }
        at = piece_after(piece, at, v[piece->tested] >> 2 & 1);
    }
    return ((v[0] * 5 + v[1]) * 5 + v[2]) * 5 + v[3];
}

UNIT_TEST(random_flow, "/flow/random-branches-and-moves-give-what-the-host-does")
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < PROGRAMS; i++) {
        Piece pieces[BLOCKS];
        uint32_t results[THREADS] = {0};
        for (int j = 0; j < BLOCKS; j++)
            pieces[j] = random_piece(random);
        g_autofree char *body = write_body(pieces);
        trial_expect((Trial){NULL, body, 1, THREADS, results, sizeof results}, STATUS_OK);
        for (uint32_t thread = 0; thread < THREADS; thread++) {
            if (results[thread] != on_host(pieces, thread))
                g_error("thread %u gets %u, not %u, from:\n%s", thread, results[thread],
                        on_host(pieces, thread), body);
        }
    }
}

/* In each of eight turns, one lane does more than the others. %w0 keeps the lanes that were
 * together at each MEET. */
#define START "mov.u32 %w0, -1; mov.u32 %w1, 0;"
#define MEET "activemask.b32 %w2; and.b32 %w0, %w0, %w2;"
#define IF_PICKED "setp.eq.u32 %p0, %t, %w1; @%p0 "
#define IF_MORE "add.u32 %w1, %w1, 1; setp.lt.u32 %p1, %w1, 8; @%p1 "

UNIT_TEST(meeting, "/flow/lanes-meet-again-whatever-the-order-of-the-blocks")
{
    static const char *const bodies[] = {
        /* The loop's last block comes first. */
        START "bra top; last:" MEET IF_MORE "bra top; bra done;"
              "top:" IF_PICKED "bra more; bra last; more: add.u32 %w3, %w3, 1; bra last; done:",
        /* The rare block comes after the loop's exit. */
        START "top:" IF_PICKED "bra more; last:" MEET IF_MORE "bra top; bra done;"
              "more: add.u32 %w3, %w3, 1; bra last; done:",
        /* Two blocks branch back. */
        START "top:" MEET IF_PICKED "bra more;" IF_MORE "bra top; bra done;"
              "more:" IF_MORE "bra top; done:",
        /* Lanes leave one by one, for a block that comes before the loop. */
        START "bra top; left:" MEET "bra done; top:" IF_PICKED "bra left;" IF_MORE
              "bra top; bra left; done:",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++) {
        uint32_t together[LANES] = {0};
        g_autofree char *body = g_strconcat(bodies[i], GIVE_W0, NULL);
        trial_expect((Trial){.body = body, .data = together, .size = sizeof together}, STATUS_OK);
        for (int lane = 0; lane < LANES; lane++)
            g_assert_cmphex(together[lane], ==, ALL_LANES);
    }
}
