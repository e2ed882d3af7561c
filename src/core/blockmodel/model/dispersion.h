#ifndef HYPERCOMM_BLOCKMODEL_DISPERSION_H
#define HYPERCOMM_BLOCKMODEL_DISPERSION_H

#include "core/blockmodel/model/data.h"

namespace hypercomm::blockmodel {

// How much more alike the pins of one node are than those of its community under `labels`.
Dispersion measure_dispersion(const Data& data, const Labels& labels, Executor& executor);

}  // namespace hypercomm::blockmodel

#endif
