#include "modules/hdf5/types.h"

#include "core/wording.h"

#include <map>

namespace riffle::hdf5 {

namespace {

/// An item as a slot, and as the type that the library converts it to.
struct Item
{
    Slot slot;
    Handle type;
};

QString memberName(hid_t type, unsigned index)
{
    const std::unique_ptr<char, decltype(&H5free_memory)> name(H5Tget_member_name(type, index),
                                                               H5free_memory);
    return QString::fromUtf8(name.get());
}

std::optional<Item> numberItem(const Session &session, std::optional<Element> element)
{
    if (!element)
        return std::nullopt;
    return Item{numberSlot(*element), Handle(session, H5Tcopy(nativeType(*element)))};
}

std::optional<Element> elementOfInteger(hid_t type)
{
    return integerElement(H5Tget_sign(type) == H5T_SGN_2, std::bit_ceil(H5Tget_size(type)));
}

Item textItem(const Session &session, hid_t stored)
{
    Item item{{.field = {.name = {}}}, Handle(session, H5Tcopy(stored))};
    if (H5Tis_variable_str(stored) > 0) {
        item.slot.coding = Coding::Pointer;
    } else {
        item.slot.coding = Coding::Chars;
        item.slot.characters = H5Tget_size(stored);
        session.check(H5Tset_strpad(item.type, H5T_STR_NULLPAD));
    }
    return item;
}

/// h5py stores booleans as an enumeration of FALSE and TRUE.
std::optional<Item> enumerationItem(const Session &session, hid_t stored)
{
    Handle type(session, H5Tget_native_type(stored, H5T_DIR_ASCEND));
    const std::optional<Element> element = elementOfInteger(Handle(session, H5Tget_super(type)));
    if (!element)
        return std::nullopt;
    std::map<std::int64_t, std::string> names;
    for (int i = 0; i < session.check(H5Tget_nmembers(type)); ++i) {
        withElement(*element, [&](auto code) {
            session.check(H5Tget_member_value(type, unsigned(i), &code));
            names[std::int64_t(code)] = memberName(type, unsigned(i)).toStdString();
        });
    }
    Slot slot = numberSlot(*element);
    if (names == decltype(names){{0, "FALSE"}, {1, "TRUE"}}) {
        slot.field.type = Type::Boolean;
    } else {
        slot.field.type = Type::Category;
        slot.coding = Coding::Code;
        for (const auto &[code, name] : names) {
            slot.codes.push_back(code);
            slot.field.labels.push_back(name);
        }
    }
    return Item{std::move(slot), std::move(type)};
}

/// PyTables stores booleans as fields of eight bits.
std::optional<Item> bitFieldItem(const Session &session, hid_t stored)
{
    if (H5Tget_size(stored) != 1)
        return std::nullopt;
    return Item{{.field = {.name = {}, .type = Type::Boolean, .element = Element::U8}},
                Handle(session, H5Tcopy(stored))};
}

std::optional<Item> scalarItem(const Session &session, hid_t stored)
{
    const std::size_t size = H5Tget_size(stored);
    switch (H5Tget_class(stored)) {
    case H5T_INTEGER:
        return numberItem(session, elementOfInteger(stored));
    case H5T_FLOAT:
        if (size > sizeof(double))
            return std::nullopt;
        return numberItem(session, size > sizeof(float) ? Element::F64 : Element::F32);
    case H5T_STRING:
        return textItem(session, stored);
    case H5T_ENUM:
        return enumerationItem(session, stored);
    case H5T_BITFIELD:
        return bitFieldItem(session, stored);
    default:
        return std::nullopt;
    }
}

Handle arrayType(const Session &session, hid_t item, const std::vector<std::size_t> &shape)
{
    const std::vector<hsize_t> lengths(shape.begin(), shape.end());
    return {session, H5Tarray_create2(item, unsigned(lengths.size()), lengths.data())};
}

std::optional<Item> tensorItem(const Session &session, hid_t stored)
{
    std::array<hsize_t, H5S_MAX_RANK> lengths{};
    const int rank = session.check(H5Tget_array_dims2(stored, lengths.data()));
    const std::vector<std::size_t> shape(lengths.begin(), lengths.begin() + rank);
    const std::optional<Item> item = scalarItem(session, Handle(session, H5Tget_super(stored)));
    std::optional<Slot> slot = item ? tensorSlot(item->slot, shape) : std::nullopt;
    if (!slot)
        return std::nullopt;
    blockBytes(shape, item->slot.size(), session.file());
    return Item{*std::move(slot), arrayType(session, item->type, shape)};
}

Handle appendMembers(const Session &session, hid_t stored, const QString &prefix, RowLayout &layout)
{
    const std::size_t start = layout.rowBytes;
    Handle compound(session, H5Tcreate(H5T_COMPOUND, 1));
    for (int i = 0; i < session.check(H5Tget_nmembers(stored)); ++i) {
        const QString name = memberName(stored, unsigned(i));
        const std::size_t offset = layout.rowBytes - start;
        const Handle member =
            appendSlots(session, Handle(session, H5Tget_member_type(stored, unsigned(i))),
                        prefix + name, layout);
        session.check(H5Tset_size(compound, layout.rowBytes - start));
        session.check(H5Tinsert(compound, name.toUtf8().constData(), offset, member));
    }
    return compound;
}

Handle booleanType(const Session &session)
{
    Handle type(session, H5Tenum_create(H5T_NATIVE_INT8));
    for (const std::int8_t value : {std::int8_t(0), std::int8_t(1)})
        session.check(H5Tenum_insert(type, value ? "TRUE" : "FALSE", &value));
    return type;
}

Handle typeOfSlot(const Session &session, const Slot &slot)
{
    if (slot.coding == Coding::Chars)
        return textType(session, slot.characters);
    if (slot.field.type == Type::Boolean)
        return booleanType(session);
    if (slot.field.type == Type::Tensor)
        return arrayType(session, nativeType(slot.field.element), slot.field.shape);
    return {session, H5Tcopy(nativeType(slot.field.element))};
}

} // namespace

Handle appendSlots(const Session &session, hid_t storedType, const QString &name, RowLayout &layout)
{
    const H5T_class_t kind = H5Tget_class(storedType);
    if (kind == H5T_COMPOUND)
        return appendMembers(session, storedType, name.isEmpty() ? name : name + u'.', layout);
    std::optional<Item> item =
        kind == H5T_ARRAY ? tensorItem(session, storedType) : scalarItem(session, storedType);
    if (!item) {
        throw Error({.file = session.file(), .column = name},
                    kind == H5T_VLEN
                        ? tr("It holds pickled Python objects or lists of varying length, which "
                             "Riffle does not read.")
                        : tr("It holds values of a type that Riffle does not read."),
                    tr("Save it again as numbers, booleans or strings."));
    }
    item->slot.field.name = name;
    layout.append(std::move(item->slot));
    return std::move(item->type);
}

Handle compoundType(const Session &session, const RowLayout &layout)
{
    Handle compound(session, H5Tcreate(H5T_COMPOUND, layout.rowBytes));
    for (const Slot &slot : layout.cells) {
        session.check(H5Tinsert(compound, slot.field.name.toUtf8().constData(), slot.offset,
                                typeOfSlot(session, slot)));
    }
    return compound;
}

} // namespace riffle::hdf5
