// The module ferry._native. Its types are described in ../src/ferry/_native.pyi.

#include "blocks.hpp"
#include "checkpoints.hpp"
#include "engine.hpp"
#include "tensor.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <unistd.h>

#include <bit>
#include <chrono>
#include <exception>
#include <filesystem>
#include <new>

namespace native {
namespace {

/// Python before 3.14 ends a daemon thread that asks for the GIL at exit by unwinding it, which
/// would abort the process from a destructor. Such a thread sleeps instead, as it does in later
/// versions.
class released_gil {
 public:
  released_gil() = default;
  released_gil(const released_gil&) = delete;
  released_gil& operator=(const released_gil&) = delete;
  ~released_gil() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      for (;;) ::pause();
    }
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

using no_gil = nb::call_guard<released_gil>;

nb::object exception_for(ferry::errc code) {
  using enum ferry::errc;
  switch (code) {
    case invalid_argument:
    case out_of_range:
    case overlap:
    case wrong_memory_space:
    case dangling_view:
      return nb::borrow(PyExc_ValueError);
    case size_overflow:
      return nb::borrow(PyExc_OverflowError);
    case out_of_memory:
      return nb::borrow(PyExc_MemoryError);
    case io_failure:
      return nb::borrow(PyExc_OSError);
    case cancelled:
      return nb::module_::import_("concurrent.futures").attr("CancelledError");
    default:
      return nb::borrow(PyExc_RuntimeError);
  }
}

void translate(const std::exception_ptr& thrown, void*) {
  try {
    std::rethrow_exception(thrown);
  } catch (const ferry::error& failure) {
    // This call replaces bytes that are not UTF-8, as a file's name may have.
    PyErr_Format(exception_for(failure.code()).ptr(), "%s", failure.what());
  }
}

void bind_memory(nb::module_& module) {
  nb::class_<tensor>(module, "Tensor")
      .def(nb::init<nb::handle>())
      .def_prop_ro("shape",
                   [](const tensor& self) {
                     return std::vector(self.kept.shape_ptr(),
                                        self.kept.shape_ptr() + self.kept.ndim());
                   })
      .def_prop_ro("dtype", &tensor::type)
      .def_prop_ro("device",
                   [](const tensor& self) {
                     return std::pair{self.kept.device_type(), self.kept.device_id()};
                   })
      .def_ro("writable", &tensor::writable);
  nb::class_<memory>(module, "Memory")
      .def("view", [](nb::pointer_and_handle<memory> self, const std::vector<std::size_t>& shape,
                      dtype type, std::pair<int, int> device) {
        return nb::ndarray<nb::array_api>{
            self.p->data.get(),           shape.size(), shape.data(), self.h, nullptr,
            {type.first, type.second, 1}, device.first, device.second};
      });
  nb::class_<allocator>(module, "Allocator")
      .def(
          "__init__",
          [](allocator* self, int device) {
            new (self) allocator{ferry::options{}, any_backend{device}};
          },
          no_gil{})
      .def(
          "allocate",
          [](allocator& self, std::size_t bytes) {
            return memory::owning(self.allocate<std::byte>(bytes));
          },
          no_gil{});
}

void bind_engine(nb::module_& module) {
  nb::class_<pending>(module, "Pending")
      .def("__init__",
           [](pending* self, nb::object operands) {
             (new (self) pending)->operands = std::move(operands);
           })
      .def(
          "ready",
          [](const pending& self) { return self.over_link.ready() && self.on_device.ready(); },
          no_gil{})
      .def(
          "wait",
          [](pending& self) {
            self.over_link.wait();
            self.on_device.wait();
          },
          no_gil{});
  const auto copying = [](nb::class_<engine>& type, auto function) {
    type.def("copy", function, nb::arg(), nb::arg(), nb::arg().none(), no_gil{});
  };
  nb::class_<engine> type{module, "Engine"};
  type.def(
          "__init__",
          [](engine* self, int device) {
            new (self) engine{{}, any_engine{ferry::options{}, any_backend{device}}};
          },
          no_gil{})
      .def("fork", [](engine& self) { return engine{{}, self.gpu.fork()}; })
      .def("fork",
           [](engine& self, std::uintptr_t stream, nb::object owner) {
             return engine{std::move(owner), self.gpu.fork(std::bit_cast<cudaStream_t>(stream))};
           })
      .def(
          "stream",
          [](const engine& self) { return std::bit_cast<std::uintptr_t>(self.gpu.stream().get()); })
      .def(
          "synchronize", [](engine& self) { self.gpu.synchronize(); }, no_gil{})
      .def("to_host", to_host, no_gil{})
      .def("pool", make_pool, no_gil{})
      .def("load",
           [](engine& self, ferry::write_batch& writes, nb::object operands) {
             return task{std::move(operands),
                         ferry::spawn(self.gpu,
                                      [all = std::move(writes)](auto& side) { side.submit(all); })};
           })
      .def("save", [](engine& self, st::writer& out, const std::filesystem::path& path,
                      std::size_t shard_bytes, nb::object operands) {
        return task{std::move(operands),
                    ferry::spawn(self.gpu, [all = std::move(out), path, shard_bytes](auto& side) {
                      all.save(side, path, {shard_bytes});
                    })};
      });
  copying(type, copy);
  copying(type, copy_blocks<selection, selection>);
  copying(type, copy_blocks<selection, tensor>);
  copying(type, copy_blocks<tensor, selection>);
}

void bind_blocks(nb::module_& module) {
  nb::class_<pool>(module, "Pool")
      .def("planes", [](const pool& self, std::size_t first, std::size_t count) {
        return std::visit([&](const auto& all) { return pool{all.planes(first, count)}; },
                          self.blocks);
      });
  nb::class_<selection>(module, "Selection")
      .def(nb::init<pool, const tensor&>())
      .def(nb::init<pool, std::vector<std::int64_t>>());
}

void bind_checkpoints(nb::module_& module) {
  nb::class_<task>(module, "Task")
      .def(
          "wait_for",
          [](const task& self, double seconds) {
            return self.work.wait_for(std::chrono::duration<double>{seconds});
          },
          no_gil{})
      .def("get",
           [](task& self) {
             // The work ends in this call, so its operands need not outlive the call.
             const nb::object operands = std::move(self.operands);
             const released_gil released;
             self.work.get();
           })
      .def("cancel", [](const task& self) { self.work.cancel(); })
      .def("progress", [](const task& self) {
        const ferry::task_progress now = self.work.progress();
        return std::pair{now.done, now.total};
      });
  nb::class_<st::checkpoint>(module, "Checkpoint")
      .def(
          "__init__",
          [](st::checkpoint* self, const std::filesystem::path& path) {
            new (self) st::checkpoint{st::open(path)};
          },
          no_gil{})
      .def("metadata", [](const st::checkpoint& self) { return self.metadata(); })
      .def("tensors", [](const st::checkpoint& self) {
        nb::list all;
        for (const st::tensor_info& each : self.tensors())
          all.append(nb::make_tuple(each.name, st::name_of(each.dtype), each.shape));
        return all;
      });
  nb::class_<ferry::write_batch>(module, "Loads").def(nb::init<>()).def("add", add_load);
  nb::class_<st::writer>(module, "Writer")
      .def(nb::init<>())
      .def("add", add_save)
      .def("set_metadata", &st::writer::set_metadata);
}

}  // namespace
}  // namespace native

NB_MODULE(_native, module) {
  using namespace native;
  // A program may end while its frameworks still hold ferry's arrays.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  bind_memory(module);
  bind_blocks(module);
  bind_checkpoints(module);
  bind_engine(module);
}
