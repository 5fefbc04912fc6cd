/* Named tuples and record arrays, from one table of fields for each struct. */
#include "records.h"

typedef enum field_type {
    FLAG,
    REAL,
    INT32,
    UINT32,
    UINT64,
    CELL,
    VEC,
    COLOR,
    ENUM,
    GIVEN
} field_type;

static const char *const numpy_formats[] = {"?",      "f8",     "i4",     "u4", "u8",
                                            "(2,)i4", "(2,)f8", "(3,)f8", "i4"};
_Static_assert(sizeof(sc_hit_kind) == 4 && sizeof(bool) == 1, "the formats must match the structs");

typedef struct field {
    const char *name;
    field_type type;
    enum_kind members; /* of an ENUM */
    size_t offset;
} field;

typedef struct record {
    const char *class_name;                /* in sightcast._types */
    const char *element_name, *array_name; /* in sightcast._records; NULL if never in arrays */
    size_t size;
    Py_ssize_t field_count;
    const field *fields;
} record;

#include "generated/records.h"

/* Set once, at import. */
static PyObject *types_module, *records_module, *members, *polygon_class;
static PyObject *classes[RECORD_KINDS], *array_classes[RECORD_KINDS], *dtypes[RECORD_KINDS];

static bool import_array_class(record_kind kind) {
    const record *table = &records[kind];
    PyObject *fields = PyList_New(table->field_count);
    for (Py_ssize_t i = 0; fields && i < table->field_count; i++) {
        const field *each = &table->fields[i];
        PyObject *entry =
            Py_BuildValue("ssn", each->name, numpy_formats[each->type], (Py_ssize_t)each->offset);
        PyList_SET_ITEM(fields, i, entry);
        if (!entry) Py_CLEAR(fields);
    }
    if (!fields) return false;
    dtypes[kind] = PyObject_CallMethod(records_module, "record_dtype", "NNn",
                                       PyObject_GetAttrString(records_module, table->element_name),
                                       fields, (Py_ssize_t)table->size);
    array_classes[kind] =
        dtypes[kind] ? PyObject_GetAttrString(records_module, table->array_name) : NULL;
    return array_classes[kind] != NULL;
}

bool records_import(void) {
    types_module = PyImport_ImportModule("sightcast._types");
    records_module = types_module ? PyImport_ImportModule("sightcast._records") : NULL;
    members = records_module ? PyObject_GetAttrString(types_module, "MEMBERS") : NULL;
    polygon_class = members ? PyObject_GetAttrString(types_module, "Polygon") : NULL;
    bool ok = polygon_class != NULL;
    for (int kind = 0; ok && kind < RECORD_KINDS; kind++) {
        classes[kind] = PyObject_GetAttrString(types_module, records[kind].class_name);
        ok = classes[kind] && (!records[kind].array_name || import_array_class((record_kind)kind));
    }
    return ok;
}

PyObject *make_polygon(PyArrayObject *points, PyArrayObject *blockers, double area) {
    return PyObject_CallFunction(polygon_class, "OOd", points, blockers, area);
}

static PyObject *make_pair(PyObject *x, PyObject *y) {
    PyObject *pair = x && y ? PyTuple_Pack(2, x, y) : NULL;
    Py_XDECREF(x);
    Py_XDECREF(y);
    return pair;
}

PyObject *make_cell(sc_cell cell) {
    return make_pair(PyLong_FromLong(cell.x), PyLong_FromLong(cell.y));
}

PyObject *make_rect(sc_rect rect) {
    return Py_BuildValue("iiii", rect.x, rect.y, rect.width, rect.height);
}

PyObject *make_vec(sc_vec vec) {
    return make_pair(PyFloat_FromDouble(vec.x), PyFloat_FromDouble(vec.y));
}

PyObject *make_color(sc_color color) { return Py_BuildValue("ddd", color.r, color.g, color.b); }

PyObject *make_member(enum_kind kind, int32_t value) {
    return Py_NewRef(PyTuple_GET_ITEM(PyTuple_GET_ITEM(members, kind), value));
}

static PyObject *make_field(const field *wanted, const void *values, PyObject *given) {
    const void *value = (const char *)values + wanted->offset;
    switch (wanted->type) {
    case FLAG: return PyBool_FromLong(*(const bool *)value);
    case REAL: return PyFloat_FromDouble(*(const double *)value);
    case INT32: return PyLong_FromLong(*(const int32_t *)value);
    case UINT32: return PyLong_FromUnsignedLong(*(const uint32_t *)value);
    case UINT64: return PyLong_FromUnsignedLongLong(*(const uint64_t *)value);
    case CELL: return make_cell(*(const sc_cell *)value);
    case VEC: return make_vec(*(const sc_vec *)value);
    case COLOR: return make_color(*(const sc_color *)value);
    case ENUM: return make_member(wanted->members, *(const int32_t *)value);
    default: return Py_XNewRef(given);
    }
}

PyObject *make_record(record_kind kind, const void *values, PyObject *given) {
    const record *table = &records[kind];
    PyObject *fields = PyTuple_New(table->field_count);
    for (Py_ssize_t i = 0; fields && i < table->field_count; i++) {
        PyObject *value = make_field(&table->fields[i], values, given);
        PyTuple_SET_ITEM(fields, i, value);
        if (!value) Py_CLEAR(fields);
    }
    /* As tuple.__new__(class, fields), which skips the class's own constructor in Python. */
    PyObject *arguments = fields ? PyTuple_Pack(1, fields) : NULL;
    PyObject *named =
        arguments ? PyTuple_Type.tp_new((PyTypeObject *)classes[kind], arguments, NULL) : NULL;
    Py_XDECREF(arguments);
    Py_XDECREF(fields);
    return named;
}

PyArrayObject *new_records(py_call *call, record_kind kind, int ndim, const npy_intp *shape,
                           const void *copied) {
    PyArrayObject *array =
        call_keep(call, PyArray_NewFromDescr((PyTypeObject *)array_classes[kind],
                                             (PyArray_Descr *)Py_NewRef(dtypes[kind]), ndim, shape,
                                             NULL, NULL, 0, NULL));
    if (array && copied) memcpy(array_data(array), copied, (size_t)PyArray_NBYTES(array));
    return array;
}
