#include "pipeline/ordered_map.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <numeric>
#include <stdexcept>
#include <thread>

#include "files/resources.hpp"
#include "pipeline/spool.hpp"

namespace loyd::test {
namespace {

/// Sends 0, 1, 2, ... through all the steps. Each number claims a byte of the budget.
class OrderedNumbers : public testing::TestWithParam<unsigned> {
 protected:
  static constexpr std::size_t kBudget = 8;

  class Number final : public Item {
   public:
    explicit Number(OrderedNumbers& test) : test_(test) {}

    Produced produce(bool may_wait, Claim& claim) override {
      if (test_.must_wait(test_.produced) && !may_wait) return Produced::kNotYet;
      if (test_.must_wait(test_.produced)) test_.in_flight_while_waiting += test_.in_flight;
      test_.on_produce(test_.produced);
      test_.most_in_flight = std::max(test_.most_in_flight, ++test_.in_flight);
      claim.set(1);
      value_ = test_.produced++;
      return test_.produced == test_.count ? Produced::kLastItem : Produced::kItem;
    }
    void prepare(Claim& /*claim*/) override { test_.on_prepare(value_); }
    void join() override { test_.joined.push_back(value_); }
    void work(Counter& /*counter*/, Claim& /*claim*/) override { test_.on_work(value_); }
    bool consume() override {
      test_.consumed.push_back(value_);
      --test_.in_flight;
      return value_ != test_.last_wanted;
    }

   private:
    OrderedNumbers& test_;
    int value_ = 0;
  };

  static std::vector<int> first_numbers(std::size_t size) {
    std::vector<int> numbers(size);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
  }

  /// Returns the message of the exception that ends the run.
  std::string run() {
    try {
      map_in_order({.threads = GetParam(), .budget_bytes_per_thread = kBudget / running_threads(GetParam())},
                   [this] { return std::make_unique<Number>(*this); });
    } catch (const std::runtime_error& error) {
      return error.what();
    }
    return "none";
  }

  /// Lets later items overtake.
  static void dawdle() { std::this_thread::sleep_for(std::chrono::milliseconds(5)); }

  using Hook = std::function<void(int)>;
  Hook on_produce = [](int /*number*/) {};
  Hook on_prepare = on_produce;
  Hook on_work = on_produce;
  std::function<bool(int)> must_wait = [](int /*number*/) { return false; };
  int count = 200;
  int last_wanted = -1;
  int produced = 0;
  std::atomic<std::size_t> in_flight = 0;
  std::size_t most_in_flight = 0;
  std::size_t in_flight_while_waiting = 0;
  std::vector<int> joined;
  std::vector<int> consumed;
};

INSTANTIATE_TEST_SUITE_P(Threads, OrderedNumbers, testing::Values(1U, 2U, 8U), testing::PrintToStringParamName());

TEST_P(OrderedNumbers, KeepTheirOrderWithinTheBudget) {
  on_prepare = on_work = [](int number) {
    if (number % 50 == 0) dawdle();
  };
  EXPECT_EQ(run(), "none");
  EXPECT_EQ(joined, first_numbers(200));
  EXPECT_EQ(consumed, first_numbers(200));
  EXPECT_LE(most_in_flight, kBudget);
}

TEST_P(OrderedNumbers, GoOnBeingPreparedWhileOneIsHeldUp) {
  if (GetParam() == 1) return;
  std::atomic<int> latest = 0;
  on_prepare = [&](int number) {
    while (number == 20 && latest < 23) dawdle();
    if (number == 23) latest = number;
  };
  EXPECT_EQ(run(), "none");
  EXPECT_EQ(consumed, first_numbers(200));
}

TEST_P(OrderedNumbers, AreAllConsumedBeforeTheProducerWaits) {
  must_wait = [](int number) { return number % 30 == 0; };
  on_work = [](int number) {
    if (number % 30 == 28) dawdle();
  };
  EXPECT_EQ(run(), "none");
  EXPECT_EQ(consumed, first_numbers(200));
  EXPECT_EQ(in_flight_while_waiting, 0U);
}

TEST_P(OrderedNumbers, StopWhenTheConsumerSaysSo) {
  last_wanted = 20;
  on_work = [](int number) {
    if (number == 21) throw std::runtime_error("too late to count");
  };
  EXPECT_EQ(run(), "none");
  EXPECT_EQ(consumed, first_numbers(21));
  EXPECT_LE(produced, 21 + static_cast<int>(kBudget));
}

TEST_P(OrderedNumbers, ThrowTheFirstExceptionInOrderNotInTime) {
  on_work = [](int number) {
    if (number == 20) dawdle();
    if (number >= 20) throw std::runtime_error(std::to_string(number));
  };
  EXPECT_EQ(run(), "20");
  EXPECT_EQ(consumed, first_numbers(20));
}

TEST_P(OrderedNumbers, AreNotJoinedAfterOneThatFailed) {
  on_prepare = [](int number) {
    if (number != 20) return;
    dawdle();
    throw std::runtime_error("unprepared");
  };
  EXPECT_EQ(run(), "unprepared");
  EXPECT_EQ(joined, first_numbers(20));
  EXPECT_EQ(consumed, first_numbers(20));
}

TEST_P(OrderedNumbers, AreAllConsumedBeforeAnExceptionOfTheProducer) {
  on_produce = [](int number) {
    if (number == 20) throw std::runtime_error("producer");
  };
  on_work = [](int number) {
    if (number == 18) dawdle();
  };
  EXPECT_EQ(run(), "producer");
  EXPECT_EQ(consumed, first_numbers(20));
}

TEST(Spool, MakesAheadWhatTheBudgetAllowsAndStreamsTheRest) {
  Budget budget(2500);
  Claim claim(budget);
  Spool spool;
  int made = 0;
  spool.fill(
      [&](std::string& piece) {
        piece.reserve(1000);  // The budget is charged for this, though the text is shorter.
        piece.append(10, static_cast<char>('a' + made));
        return ++made < 20;
      },
      claim);
  EXPECT_EQ(made, 3);
  std::string firsts;
  spool.drain([&](std::string_view piece) {
    firsts += piece.front();
    EXPECT_EQ(piece.size(), 10U);
    EXPECT_EQ(made, std::max(3, static_cast<int>(firsts.size())));
  });
  EXPECT_EQ(firsts, "abcdefghijklmnopqrst");
}

}  // namespace
}  // namespace loyd::test
