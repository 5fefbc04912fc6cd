/* The table of rules, and the public calls that read it. */
#include "grid/rules/rules.h"

const sc_rule_traits sc_rules[SC_RULE_COUNT] = {
    [SC_RULE_SYMMETRIC] = {"symmetric", sc_beam_fov, sc_beam_los, .symmetric = true,
                           .shadowcast = true, .nudged_line = true},
    [SC_RULE_SOLID] = {"solid", sc_beam_fov, sc_beam_los, .symmetric = true, .shadowcast = true,
                       .nudged_line = true},
    [SC_RULE_SHADOW] = {"shadow", sc_beam_fov, sc_beam_los, .shadowcast = true},
    [SC_RULE_PERMISSIVE] = {"permissive", sc_permissive_fov, sc_permissive_los, .symmetric = true},
    [SC_RULE_RAY] = {"ray", sc_ray_fov, sc_ray_los, .symmetric = false},
    [SC_RULE_FAN] = {"fan", sc_fan_fov, sc_fan_los, .stepped = true},
};

/* Its lines are nudged too, but no batch has a kernel for them. */
const sc_rule_traits sc_hex_rule = {"symmetric", sc_hex_fov, sc_hex_los, .symmetric = true,
                                    .shadowcast = true};

const char *sc_rule_name(sc_rule rule) {
    return (unsigned)rule < SC_RULE_COUNT ? sc_rules[rule].name : NULL;
}

sc_status sc_rule_from_name(const char *name, sc_rule *rule) {
    if (!name || !rule) return SC_ERROR_NULL;
    int index = 0;
    while (index < SC_RULE_COUNT && strcmp(sc_rules[index].name, name) != 0) index++;
    *rule = (sc_rule)index;
    return index < SC_RULE_COUNT ? SC_OK : SC_ERROR_RULE;
}

bool sc_rule_is_symmetric(sc_rule rule) {
    return (unsigned)rule < SC_RULE_COUNT && sc_rules[rule].symmetric;
}
