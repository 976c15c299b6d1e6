"""Asks libclang what ferry declares, and which of those declarations some programs refer to.

It calls libclang's C interface. Only the indexer looks into every instantiation of a program's
templates, such as a generic lambda that ferry calls, and the Python bindings do not wrap the indexer."""

import ctypes
import ctypes.util
import os
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterator
from ctypes import CFUNCTYPE, POINTER, Structure, byref, c_char_p, c_int, c_uint, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

COMPILER = "clang++-19"
LIBRARY = ctypes.util.find_library("clang-19")
INSTALLED = bool(LIBRARY and shutil.which(COMPILER))

# Values of CXCursorKind.
CLASSES = {2, 3, 4, 5, 31, 32}  # struct, union, class, enum, class template, partial specialisation
ALIASES, ALIAS_TEMPLATE = {20, 36}, 601
METHOD, NAMESPACE, BASE, DESIGNATOR, IMPLICIT_CAST, VALUE_REFERENCE, MEMBER_ACCESS = 21, 22, 44, 47, 100, 101, 102
TYPE_REFERENCES = {43, 45}  # to a type; to a template or a concept
TEMPLATE_PARAMETERS = {27, 28, 29}

INDEX_LOCALS_AND_INSTANTIATIONS = 0x2 | 0x4
VISIT_SIBLINGS, VISIT_DESCENDANTS = 1, 2
SEVERITY_ERROR = 3


class Cursor(Structure):
    _fields_ = [("kind", c_int), ("extra", c_int), ("data", c_void_p * 3)]


class Type(Structure):
    _fields_ = [("kind", c_int), ("data", c_void_p * 2)]


class Location(Structure):
    _fields_ = [("data", c_void_p * 2), ("offset", c_uint)]


class String(Structure):
    _fields_ = [("data", c_void_p), ("flags", c_uint)]


class Reference(Structure):
    """The start of a CXIdxEntityRefInfo."""

    _fields_ = [("kind", c_int), ("cursor", Cursor)]


Visitor = CFUNCTYPE(c_int, Cursor, Cursor, c_void_p)
OnReference = CFUNCTYPE(None, c_void_p, POINTER(Reference))


class Callbacks(Structure):
    _fields_ = [("unused", c_void_p * 7), ("on_reference", OnReference)]


@cache
def function(name: str, result: type | None) -> Callable[..., Any]:
    found = ctypes.CDLL(LIBRARY)[f"clang_{name}"]
    found.restype = result
    return found


def pointer(name: str, *arguments: object) -> c_void_p:
    return c_void_p(function(name, c_void_p)(*arguments))


def text(name: str, *arguments: object) -> str:
    string = function(name, String)(*arguments)
    value = function("getCString", c_char_p)(string) or b""
    function("disposeString", None)(string)
    return value.decode()


def children(cursor: Cursor, depth: int = VISIT_SIBLINGS) -> list[Cursor]:
    found: list[Cursor] = []

    def visit(child: Cursor, _parent: Cursor, _data: int) -> int:
        found.append(child)
        return depth

    function("visitChildren", c_uint)(cursor, Visitor(visit), None)
    return found


def spelling(cursor: Cursor) -> str:
    return text("getCursorSpelling", cursor)


def referenced(cursor: Cursor) -> Cursor:
    return function("getCursorReferenced", Cursor)(cursor)


def is_declaration(cursor: Cursor) -> bool:
    return bool(function("isDeclaration", c_uint)(cursor.kind))


def qualified(cursor: Cursor) -> str:
    """The full name of a declaration, without template arguments."""
    parts = []
    while is_declaration(cursor):
        parts.append(spelling(cursor))
        cursor = function("getCursorSemanticParent", Cursor)(cursor)
    return "::".join(reversed(parts))


def file_of(cursor: Cursor) -> str:
    file = c_void_p()
    place = function("getCursorLocation", Location)(cursor)
    function("getExpansionLocation", None)(place, byref(file), None, None, None)
    return os.path.normpath(text("getFileName", file))


def overridden(method: Cursor) -> Iterator[Cursor]:
    found, count = POINTER(Cursor)(), c_uint()
    function("getOverriddenCursors", None)(method, byref(found), byref(count))
    for each in found[: count.value]:
        yield each
        yield from overridden(each)


def class_of(cursor: Cursor) -> Cursor:
    """The class that an expression, an alias or a base specifier is, or points to."""
    own = function("getCanonicalType", Type)(function("getCursorType", Type)(cursor))
    pointee = function("getPointeeType", Type)(own)
    return function("getTypeDeclaration", Cursor)(pointee if pointee.kind else own)


def class_of_object(access: Cursor) -> str:
    """The class of `x` in `x.member` or `x->member`, before any conversion to a base."""
    operand = access
    while operand is access or operand.kind == IMPLICIT_CAST:
        inner = [each for each in children(operand) if function("isExpression", c_uint)(each.kind)]
        if not inner:  # an implicit `this`
            return qualified(referenced(access)).rpartition("::")[0]
        operand = inner[0]
    return qualified(class_of(operand))


class References:
    """What the parsed programs see of ferry, and what the files under `folder` use of it."""

    def __init__(self, folder: Path) -> None:
        self.folder = f"{folder}/"
        self.declared: set[str] = set()
        self.bases: dict[str, set[str]] = defaultdict(set)
        self.aliases: dict[str, str] = {}
        self.named: set[str] = set()  # declarations that are named, specialised or overridden
        self.accessed: set[tuple[str, str]] = set()  # the class and the member of each `x.member`

    def parse(self, program: Path, flags: list[str]) -> None:
        """Adds one program. Raises SyntaxError if it does not compile."""
        indexed: list[Cursor] = []

        def collect(_data: int, reference: Any) -> None:
            cursor = Cursor.from_buffer_copy(reference.contents.cursor)
            if file_of(cursor).startswith(self.folder):
                indexed.append(cursor)

        callbacks, unit = Callbacks(on_reference=OnReference(collect)), c_void_p()
        # By itself libclang does not find the headers with which clang wraps the standard library for CUDA.
        resources = subprocess.check_output([COMPILER, "-print-resource-dir"], text=True).strip()
        flags = [*flags, f"-resource-dir={resources}"]
        arguments = (c_char_p * len(flags))(*map(str.encode, flags))
        action = pointer("IndexAction_create", pointer("createIndex", 0, 0))
        status = function("indexSourceFile", c_int)(
            action,
            None,
            byref(callbacks),
            ctypes.sizeof(callbacks),
            INDEX_LOCALS_AND_INSTANTIATIONS,
            bytes(program),
            arguments,
            len(flags),
            None,
            0,
            byref(unit),
            0,
        )
        if status != 0 or not unit:
            raise SyntaxError(f"clang cannot read {program}")
        for index in range(function("getNumDiagnostics", c_uint)(unit)):
            diagnostic = pointer("getDiagnostic", unit, index)
            if function("getDiagnosticSeverity", c_int)(diagnostic) >= SEVERITY_ERROR:
                raise SyntaxError(text("formatDiagnostic", diagnostic, 1))

        # The indexer reports no concepts, overrides or specialisations. A walk of the source finds those.
        for cursor in children(function("getTranslationUnitCursor", Cursor)(unit)):
            if file_of(cursor).startswith(self.folder):
                for each in [cursor, *children(cursor, VISIT_DESCENDANTS)]:
                    self._note_use(each)
                    if each.kind in CLASSES:
                        self._declare(each, qualified(each))
            elif cursor.kind == NAMESPACE and spelling(cursor) == "ferry":
                self._declare(cursor, "ferry")
        for cursor in indexed:
            self._note_use(cursor)
        function("disposeTranslationUnit", None)(unit)

    def lineage(self, name: str) -> list[str]:
        """The class that `name` stands for, then its bases."""
        name = self.aliases.get(name, name)
        return [name] + [each for base in sorted(self.bases[name] - {name}) for each in self.lineage(base)]

    def member(self, owner: str, name: str) -> str | None:
        """The declaration that `owner::name` finds."""
        return next((f"{each}::{name}" for each in self.lineage(owner) if f"{each}::{name}" in self.declared), None)

    def uses_member(self, owner: str, name: str) -> bool:
        wanted = self.lineage(owner)[0]
        return self.member(owner, name) in self.named or any(
            member == name and wanted in self.lineage(accessed) for accessed, member in self.accessed
        )

    def _declare(self, scope: Cursor, scope_name: str) -> None:
        for cursor in children(scope):
            if cursor.kind == BASE and is_declaration(base := class_of(cursor)):
                name = qualified(base)
                self.bases[scope_name].add(name)
                if not name.startswith("ferry::"):  # such as std::runtime_error
                    self._declare(base, name)
            elif is_declaration(cursor) and cursor.kind not in TEMPLATE_PARAMETERS:
                name = f"{scope_name}::{spelling(cursor)}"
                self.declared.add(name)
                if cursor.kind == NAMESPACE or cursor.kind in CLASSES:
                    self._declare(cursor, name)
                elif cursor.kind == ALIAS_TEMPLATE:
                    self._declare(cursor, scope_name)
                elif cursor.kind in ALIASES and is_declaration(target := class_of(cursor)):
                    self.aliases[name] = qualified(target)

    def _note_use(self, cursor: Cursor) -> None:
        if cursor.kind == MEMBER_ACCESS:
            if is_declaration(member := referenced(cursor)):
                self.accessed.add((class_of_object(cursor), spelling(member)))
        elif cursor.kind in TYPE_REFERENCES or cursor.kind in (DESIGNATOR, VALUE_REFERENCE):
            self.named.add(qualified(referenced(cursor)))
        elif cursor.kind == METHOD:
            self.named.update(map(qualified, overridden(cursor)))
        elif is_declaration(cursor):  # a specialisation has the name of its template
            self.named.add(qualified(cursor))
