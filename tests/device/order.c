#include "device/checks/finders/order.h"

#include "tests/unit/unit.h"

enum { COUNT = 20000, RELEASED = 0x100000, OTHERS = 0x5000000 };

static void store_atomically(Wave *wave, Address address)
{
    order_release(&(Operation){OPERATION_ACCESS, wave, 1, .addresses = &address});
}

static bool load_orders_groups(Wave *wave, Address address)
{
    order_acquire(&(Operation){OPERATION_ACCESS, wave, 1, .addresses = &address});
    return horizons.other_groups > horizons.launch_start;
}

UNIT_TEST(many_flags, "/races/only-the-same-address-orders-two-groups")
{
    Launch launch = {.serial = 1};
    Wave first = {&launch, .group = &(Group){.serial = 1}};
    Wave second = {&launch, .group = &(Group){.serial = 2}};
    order_enter(&first);
    horizons.is_stamped = true;
    for (Address i = 0; i < COUNT; i++)
        store_atomically(&first, RELEASED + 4 * i);
    order_enter(&second);
    for (Address i = 0; i < COUNT; i++) {
        store_atomically(&second, OTHERS + 4 * i);
        g_assert_false(load_orders_groups(&second, OTHERS + 4 * i));
    }
    for (Address i = 0; i < COUNT; i++) {
        g_assert_true(load_orders_groups(&second, RELEASED + 4 * i));
        horizons.other_groups = horizons.launch_start;
    }
    order_restart();
}
