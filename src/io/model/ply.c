/* assimp takes a PLY file that is cut short for a smaller model, or never returns. So this counts
 * its elements first. */
#include "io/bytes.h"
#include "io/model/model.h"
#include "io/text.h"

typedef struct {
    unsigned size, count_size; /* the second is of a list's count, or 0 */
} Property;

typedef struct {
    double count;
    uint32_t first, n_properties;
} Element;

typedef struct {
    bool ascii, big_endian;
    CLV_ARRAY(Element) elements;
    CLV_ARRAY(Property) properties;
} Header;

static unsigned take_type(ClvLines *lines)
{
    g_autofree char *type = clv_lines_word(lines);
    if (strstr(type, "char") || g_str_has_suffix(type, "8"))
        return 1;
    if (strstr(type, "short") || g_str_has_suffix(type, "16"))
        return 2;
    return strstr(type, "double") || g_str_has_suffix(type, "64") ? 8 : 4;
}

/* Gives where the line that ends the header goes on, or null. */
static const char *read_header(const char *text, Header *header)
{
    for (ClvLines lines = {"", text, 0}; clv_lines_advance(&lines);) {
        if (clv_lines_take(&lines, "end_header"))
            return lines.next;
        if (clv_lines_take(&lines, "format")) {
            header->ascii = clv_lines_take(&lines, "ascii");
            header->big_endian = clv_lines_take(&lines, "binary_big_endian");
        } else if (clv_lines_take(&lines, "element")) {
            g_free(clv_lines_word(&lines));
            clv_array_push(&header->elements, {0, header->properties.count, 0});
            clv_lines_take_number(&lines, &clv_array_last(&header->elements).count);
        } else if (header->elements.count > 0 && clv_lines_take(&lines, "property")) {
            const unsigned count_size = clv_lines_take(&lines, "list") ? take_type(&lines) : 0;
            clv_array_push(&header->properties, {take_type(&lines), MIN(count_size, 4)});
            clv_array_last(&header->elements).n_properties++;
        }
    }
    return nullptr;
}

/* Gives it as a count. A NUL follows the body. */
static uint64_t take_word(ClvBytes *body)
{
    clv_take(body, strspn((const char *)body->at, " \t\r\n"));
    const size_t length = strcspn((const char *)body->at, " \t\r\n");
    body->overran |= length == 0;
    uint32_t count = 0;
    for (const uint8_t *digit = clv_take(body, length).at; g_ascii_isdigit(*digit); digit++)
        count = 10 * count + (*digit - '0');
    return count;
}

static void skip_property(const Header *header, Property property, ClvBytes *body)
{
    if (header->ascii) {
        const uint64_t count = take_word(body);
        for (uint64_t i = 0; property.count_size > 0 && i < count && !body->overran; i++)
            take_word(body);
        return;
    }
    uint64_t count = property.count_size > 0 ? clv_take_unsigned(body, property.count_size) : 1;
    if (header->big_endian && property.count_size > 0)
        count = GUINT32_SWAP_LE_BE(count) >> (32 - 8 * property.count_size);
    clv_take(body, count * property.size);
}

bool clv_ply_check_whole(const ClvSource *source, GError **error)
{
    const ClvBytes file = clv_bytes_of(source->bytes);
    Header header = {};
    const char *end = read_header((const char *)file.at, &header);
    ClvBytes body = clv_bytes_from(file, end ? (const uint8_t *)end - file.at : 0);
    clv_take(&body, clv_bytes_start_with(body, "\r\n") ? 2 : 1);
    CLV_EACH(element, &header.elements)
        for (uint64_t i = 0;
             end && element->n_properties > 0 && (double)i < element->count && !body.overran; i++)
            for (uint32_t k = 0; k < element->n_properties && !body.overran; k++)
                skip_property(&header, header.properties.at[element->first + k], &body);
    clv_array_clear(&header.elements);
    clv_array_clear(&header.properties);
    if (!end)
        return clv_source_fail(source, error,
                               _("not a PLY file, or cut short: no “end_header” ends its header"));
    return !body.overran ||
           clv_source_fail(source, error,
                           _("the file is cut short: it has fewer elements than its header says"));
}
