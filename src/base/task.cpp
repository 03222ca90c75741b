#include "base/task.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <mutex>

namespace decant {

namespace asio = boost::asio;

namespace {

/// What a Resume wakes. It lets go of the timer when the wait ends, since a late Resume may
/// outlive the timer's context.
struct Sleeper {
  std::mutex mutex;
  std::shared_ptr<asio::steady_timer> timer;
  bool resumed = false;

  void resume() {
    const std::scoped_lock lock(mutex);
    resumed = true;
    if (timer) {
      asio::post(timer->get_executor(), [timer = timer] { timer->cancel(); });
    }
  }

  void let_go() {
    const std::scoped_lock lock(mutex);
    timer.reset();
  }
};

}  // namespace

Task<bool> until_resumed(std::function<void(Resume)> start, Deadline deadline) {
  const auto executor = co_await asio::this_coro::executor;
  const auto sleeper = std::make_shared<Sleeper>();
  sleeper->timer = std::make_shared<asio::steady_timer>(executor, deadline.at());
  const std::unique_ptr<Sleeper, void (*)(Sleeper*)> leaving(sleeper.get(),
                                                             [](Sleeper* s) { s->let_go(); });
  start([sleeper] { sleeper->resume(); });
  boost::system::error_code cancelled;
  co_await sleeper->timer->async_wait(asio::redirect_error(asio::use_awaitable, cancelled));
  const std::scoped_lock lock(sleeper->mutex);
  co_return sleeper->resumed;
}

Task<> until_resumed(std::function<void(Resume)> start) {
  const Deadline never;
  co_await until_resumed(std::move(start), never);
}

Task<> all_of(std::vector<Task<>> tasks) {
  if (tasks.empty()) {
    co_return;
  }
  const auto executor = co_await asio::this_coro::executor;
  size_t running = tasks.size();
  std::exception_ptr first_failure;
  const std::function<void(Resume)> start = [&](const Resume& resume) {
    for (Task<>& task : tasks) {
      asio::co_spawn(executor, std::move(task), [&, resume](const std::exception_ptr& failure) {
        first_failure = first_failure ? first_failure : failure;
        if (--running == 0) {
          resume();
        }
      });
    }
  };
  co_await until_resumed(start);
  if (first_failure) {
    std::rethrow_exception(first_failure);
  }
}

void block_on(Task<> task) {
  asio::io_context context;
  asio::co_spawn(context, std::move(task), [](const std::exception_ptr& failure) {
    if (failure) {
      std::rethrow_exception(failure);
    }
  });
  context.run();
}

struct Workers::Pool : asio::thread_pool {
  using asio::thread_pool::thread_pool;
};

Workers::Workers(size_t threads) : pool_(std::make_unique<Pool>(threads)) {}

Workers::~Workers() {
  pool_->join();
}

Task<> Workers::run(std::function<void()> work) {
  std::exception_ptr failure;
  const std::function<void(Resume)> start = [&](const Resume& resume) {
    asio::post(pool_->get_executor(), [&, resume] {
      try {
        work();
      } catch (...) {
        failure = std::current_exception();
      }
      resume();
    });
  };
  co_await until_resumed(start);
  if (failure) {
    std::rethrow_exception(failure);
  }
}

}  // namespace decant
